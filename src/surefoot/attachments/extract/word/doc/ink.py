"""The colour and size of text, and what may be behind it."""

import re
from struct import iter_unpack

from surefoot.attachments.extract.office.ink import Ink, is_tiny, is_white
from surefoot.attachments.extract.word.doc.file import File, Table, unsigned
from surefoot.attachments.extract.word.doc.properties import Properties, Sprm, value

AUTOMATIC, WHITE = 0, 8
"""In the palette of sixteen colours."""
EFFECTS = (Sprm.OUTLINE, Sprm.SHADOW, Sprm.EMBOSS, Sprm.IMPRINT)
"""Each gives white letters an edge."""
NO_WRAPPING = 3
BACKGROUND = re.compile(rb"(?s)\x0a\xf0\x08\0\0\0.{5}[\x04-\x07\x0c-\x0f]\0\0(..)\x0b\xf0.{4}")
"""A shape with the flag fBackground, and the head of its table of properties."""
FILL_TYPE, FILL_COLOUR = 0x180, 0x181


def of_run(run: Properties) -> Ink:
    colour = run.get(Sprm.COLOUR)
    return Ink(
        _is_white(colour) if colour else value(run, Sprm.PALETTE_COLOUR) == WHITE,
        is_tiny(value(run, Sprm.SIZE) / 2),
        value(run, Sprm.HIGHLIGHT) not in (AUTOMATIC, WHITE)
        or any(value(run, effect) & 1 for effect in EFFECTS)
        or _is_shaded(run.get(Sprm.RUN_SHADING), value(run, Sprm.RUN_PALETTE_SHADING)),
    )


def has_ground(paragraph: Properties) -> bool:
    """Any table counts, as its shading is given only after its text."""
    return bool(value(paragraph, Sprm.IN_TABLE)) or _is_shaded(
        paragraph.get(Sprm.SHADING), value(paragraph, Sprm.PALETTE_SHADING)
    )


def has_backdrop(file: File, shapes: list[bytes]) -> bool:
    """A page colour, or a shape or picture that text may run over."""
    if any(unsigned(shape[20:22]) >> 5 & 0xF == NO_WRAPPING for shape in shapes):
        return True
    if not (found := BACKGROUND.search(drawings := file.table(Table.DRAWINGS))):
        return False
    table = drawings[found.end() :][: 6 * (unsigned(found[1]) >> 4)]
    fill = dict(iter_unpack("<H4s", table))
    is_coloured = FILL_COLOUR in fill and not _is_white(fill[FILL_COLOUR])
    return is_coloured or any(fill.get(FILL_TYPE, b""))


def _is_shaded(shading: bytes | None, in_palette: int) -> bool:
    """Both forms hold the pattern's colour, the fill and the pattern. The newer one wins."""
    if shading:
        fill, pattern = shading[4:8], unsigned(shading[8:])
        return pattern not in (0, 0xFFFF) or not (fill[3:] == b"\xff" or _is_white(fill))
    fill, pattern = in_palette >> 5 & 0x1F, in_palette >> 10
    return in_palette != 0xFFFF and (pattern != 0 or fill not in (AUTOMATIC, WHITE))


def _is_white(colour: bytes) -> bool:
    """A last byte that is not zero means automatic."""
    return not any(colour[3:]) and is_white(colour[:3].hex())
