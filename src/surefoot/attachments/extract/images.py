"""Which files are images, as far as can be told without decoding them."""

import re

_SUFFIX = re.compile(r"(?i)\.(?:avif|bmp|gif|hei[cf]|jpe?g|png|tiff?|webp)\Z")
# A text may start with GIF89a or BM too, but has no NUL.
_START = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP|....ftypavi[fs]"
    rb"|GIF8[79]a.{0,6}\0|BM....\0{4}",
    re.DOTALL,
)


def is_image(name: str, content: bytes = b"") -> bool:
    """By its name or its first bytes."""
    return bool(_SUFFIX.search(name) or _START.match(content))
