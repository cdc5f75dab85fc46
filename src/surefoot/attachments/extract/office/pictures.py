"""Whether a document or a deck says anything beside its pictures."""

import re

_PICTURE = re.compile(r"\[image(?:: ([^\n]*?))?\](?=[\s\]]|\[image|$)")
_UNTELLING = re.compile(
    r"(?i)[!-~]*"  # one word, as a file's name is
    r"|.*\.(?:png|jpe?g|tiff?|bmp|gif|webp|heic|emf|wmf|pdf)"
    r"|(?:picture|image|imagen|graphic|grafik|bild|photo|scan|screenshot|.{0,4}[图圖図]\w?|扫描\w{0,3})"
    r"[\d\s_.:-]*"
    # Office writes these by itself, and they say only that it is a page with text.
    r"|.*(?:description automatically generated|AI-generated content may be incorrect"
    r"|已自动生成|AI ?生成的内容可能不正确).*"
)
_FRAMES = re.compile(r"\[text box:|[\s\]|#-]")


def has_words(body: str) -> bool:
    """A picture's description counts, unless it is only a name that a program gave it."""
    rest = _PICTURE.sub(lambda it: "" if _UNTELLING.fullmatch(it[1] or "") else it[0], body)
    return any(_FRAMES.sub("", line) for line in rest.split("\n"))
