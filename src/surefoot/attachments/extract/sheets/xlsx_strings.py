"""The strings of an xlsx, plain or rich."""

import re
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.package import attribute, is_set, unqualified
from surefoot.attachments.extract.office.rich_text import look_of, marked, styled
from surefoot.attachments.extract.office.runs import Look

ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
SHIFTS = {"superscript": 1, "subscript": -1}

String = str | list[tuple[str, Look | None]]
"""A run with no font of its own has its cell's."""


def string(item: Element) -> String:
    """Without its phonetic guides."""
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return _unescaped(item[0].text or "")
    runs = unqualified(item).iterfind("r")
    return [
        (_unescaped(item.findtext("t", "")), None),
        *(
            (_unescaped(run.findtext("t", "")), next(map(font_look, run.iterfind("rPr")), None))
            for run in runs
        ),
    ]


def shown(text: String, cell: Look) -> str:
    if isinstance(text, str):
        return styled(text, cell)
    return marked((run, look or cell) for run, look in text)


def font_look(font: Element) -> Look:
    name = attribute(font, "name") or attribute(font, "rFont")
    return look_of(is_set(font, "strike"), SHIFTS.get(attribute(font, "vertAlign"), 0), name)


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text
