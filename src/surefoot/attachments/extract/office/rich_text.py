"""Rich text in cells and on slides, marked as a document's is."""

from collections.abc import Iterable

from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.office.runs import PLAIN, Look, Run, joined


def look_of(is_struck: bool, shift: float, *fonts: str) -> Look:
    """`shift` is above 0 for raised text, and below 0 for lowered text."""
    script = "raised" if shift > 0 else "lowered" if shift < 0 else ""
    font = next(filter(None, map(symbols.font, fonts)), "")
    return Look(is_struck=is_struck, script=script, font=font)


def marked(runs: Iterable[Run]) -> str:
    return joined([(symbols.shown(text, look.font), look) for text, look in runs if text])


def styled(text: str, look: Look) -> str:
    return text if look == PLAIN else marked([(text, look)])
