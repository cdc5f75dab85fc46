"""How a file's text says what a page shows by other means. Every reader writes the same marks."""

import re
from typing import Literal

Kind = Literal["comment", "header", "footer", "text box", "typed", "stamp", "hidden"]

SCAN = "[no text layer]"
"""A line in place of a page's text, until OCR has read the page."""
OCR, UNSURE_OCR = "[read by OCR]", "[read by OCR, with low confidence]"
ILLEGIBLE, DOUBTFUL = "[illegible]", "[?]"
"""In place of ink of which OCR read nothing, and after a word that it may have misread."""
NO_TEXT = "[no text found by OCR]"
UNREAD_PAGES = "[no text layer (scanned?) on {}]"
"""The first line of a file in which OCR did not get to read these pages."""
GUESSED = "[encoding guessed ({}); if the text looks wrong, {}]"
FILE, UNREAD_FILE = "[file {}]", "[not read: {}]"
"""A file inside this one: its name, above its text, or else why it gave none."""
IMAGE, BULLET, UNFILLED = "[image]", "-", "[not filled in]"
UNREAD = "[{}, not read]"
"""Something that the page shows and we cannot read. A job warns of each kind."""
OBJECT = UNREAD.format("embedded object")
HIDDEN_SLIDE, HIDDEN_SHEET = "[hidden slide]", "[hidden sheet]"
"""Each is a line of its own, under the slide's or the sheet's mark."""
HIDDEN_ROW, HIDDEN_COLUMN = "[hidden row]", "[hidden column]"
"""After the row's last cell, and after the column's first."""

_NOT_LIVE = re.compile(
    r"~~[^~\n](?:(?!~~| \| ).)*+~~"
    r"|\[=(?:(?! \| |\[=).)*?\](?= \| | \[hidden|$)"
    r"|\[(?:hidden row|hidden column|\?)\]"
    # The mark of a note. After 10 it is a power.
    r"|(?<=\S)(?<!\b10)\^(?:\d{1,2}\b|[a-z]\b|\([^()\n]{1,12}\))",
    re.MULTILINE,
)
_ORDINAL = re.compile(r"(?i)st|nd|rd|th|e|er|re|ème|[®™©*†‡°ªº]+")


def aside(kind: Kind, text: str, about: str = "") -> str:
    """On one line. `about` is such as "by Finance" or "on B7"."""
    label = " ".join([kind, *about.replace(":", " ").split()])
    return f"[{label}: {' '.join(text.split())}]" if text.strip() else ""


def struck(text: str) -> str:
    """Each line apart, with its blanks outside the mark."""
    return re.sub(r"\S(?:[^\n]*\S)?", lambda found: f"~~{found[0]}~~", text)


def raised(text: str, after: str = "") -> str:
    """10^6, or 10^(-3). `after` is the text that follows, which must not run on."""
    return text if _ORDINAL.fullmatch(text.strip()) else _shifted("^", text, after)


def lowered(text: str, before: str = "", after: str = "") -> str:
    """H2O reads well as it is, and 1011 to the base 2 does not."""
    fuses = re.search(r"\d\0\d", f"{before[-1:]}\0{text}\0{after[:1]}")
    return _shifted("_", text, after) if fuses else text


def tick(is_ticked: bool) -> str:
    return "[x]" if is_ticked else "[ ]"


def image(description: str) -> str:
    return f"[image: {' '.join(description.split())}]" if description.strip() else IMAGE


def filled(value: str) -> str:
    """A form control's frame parts it from its label, with or without a blank."""
    return f" {value} "


def placeholder(prompt: str) -> str:
    """The prompt is kept, since it may be the only label."""
    prompt = " ".join(prompt.split())
    return filled(f"[not filled in: {prompt}]" if prompt else UNFILLED)


def formula(text: str) -> str:
    """It follows the cell's value, after a blank."""
    return f"[={' '.join(text.split())}]"


def holds_nothing(text: str) -> bool:
    """It has only the marks of pages and pictures."""
    return bool(re.fullmatch(r"(?:\[(?:page \d+|image|no text [^\n]*)\]\n?)*+", text))


def live(text: str) -> str:
    """With blanks for what is no part of a figure or a cell, so that every offset still holds."""
    if not any(sign in text for sign in ("~~", "[=", "[hidden ", "[?]", "^")):  # for speed
        return text
    return _NOT_LIVE.sub(lambda found: " " * len(found[0]), text)


def _shifted(sign: str, text: str, after: str) -> str:
    if not (inner := text.strip()):
        return text
    runs_on = text == text.rstrip() and re.match(r"[0-9A-Za-z]|[.,]\d", after)
    is_plain = (inner.isalnum() and not runs_on) or re.fullmatch(r"\([^()]*\)", inner)
    return text.replace(inner, f"{sign}{inner}" if is_plain else f"{sign}({inner})")
