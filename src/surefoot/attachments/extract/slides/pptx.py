"""PowerPoint. anydoc reads charts, SmartArt and notes, but runs the slides together."""

import re
from io import BytesIO

from pptx import Presentation
from pptx.util import Emu

from surefoot.attachments.extract import office, refusals


def read(content: bytes) -> str:
    text = office.read(_with_marks(content), "pptx")
    # A picture's one-word description is only its file name.
    if not re.sub(r"(?m)^\[(slide \d+|image: \S+)\]$", "", text).strip():
        pictures = b"ppt/media/" in content
        raise refusals.Refusal(refusals.SCANNED if pictures else refusals.EMPTY)
    return text


def _with_marks(content: bytes) -> bytes:
    """A copy in which each slide's first shape is a text box that holds its mark."""
    deck = Presentation(BytesIO(content))
    if not deck.slides:
        raise refusals.Refusal(refusals.EMPTY)
    for number, slide in enumerate(deck.slides, 1):
        box = slide.shapes.add_textbox(Emu(0), Emu(0), Emu(0), Emu(0))
        box.text_frame.text = f"[slide {number}]"
        slide.shapes.element.insert(0, box.element)
    copy = BytesIO()
    deck.save(copy)
    return copy.getvalue()
