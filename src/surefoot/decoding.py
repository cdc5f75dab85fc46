"""Private. A user's bytes as characters."""

# Among all the encodings that chardet knows, a short file often fits an obscure one best.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252"),
)


def decode(content: bytes) -> str:
    """Raises UnicodeError if the bytes are not text."""
    import chardet

    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)[
        "encoding"
    ]
    # It names none for a file that starts like a binary one, as "BMI,age" does.
    return content.decode(encoding, errors="replace") if encoding else content.decode()
