import numpy as np
import pytest

from surefoot.attachments.extract.ocr.glyphs import Glyph, Print
from surefoot.attachments.extract.ocr.models import Character
from surefoot.attachments.extract.ocr.signs import with_signs

HEIGHTS = {"-": (23, 26), ".": (34, 38), ",": (34, 42)}


def corrected(on_paper, as_read):
    """Each character has twenty pixels. A _ is one that the model passed over."""
    heights = {at: HEIGHTS.get(each, (10, 38)) for at, each in enumerate(on_paper) if each != " "}
    glyphs = [
        Glyph(20 * at + 2, top, 20 * at + 18, bottom) for at, (top, bottom) in heights.items()
    ]
    shown = Print(np.zeros((48, 20 * len(on_paper)), bool), glyphs, 38, 28, 2)
    characters = [
        Character(each, 20 * at + 10, 1) for at, each in enumerate(as_read) if each != "_"
    ]
    return "".join(each.text for each in with_signs(characters, shown))


@pytest.mark.parametrize(
    ("on_paper", "as_read"),
    [
        ("-18", "_18"),
        ("at -$5", "at _$5"),
        ("-18", "一18"),
        ("-18", "–18"),
        ("-18", "-18"),
        ("3-5", "3-5"),
        ("- 18", "- 18"),
    ],
)
def test_a_minus_is_written_once_wherever_the_ink_shows_one(on_paper, as_read):
    assert corrected(on_paper, as_read) == on_paper


@pytest.mark.parametrize(
    ("on_paper", "as_read"),
    [
        ("474,301,533.93", "474.301.533.93"),
        ("1,200,100.62", "1,200.100.62"),
        ("23,022", "23.022"),
        ("1.728", "1.728"),
        ("1.200.300,62", "1.200.300,62"),
        ("10.200.100.12", "10.200.100.12"),
    ],
)
def test_a_comma_that_was_read_as_a_point_is_put_back(on_paper, as_read):
    assert corrected(on_paper, as_read) == on_paper
