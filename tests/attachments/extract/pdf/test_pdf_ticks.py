import pytest

BOX = "50 699 9 9 re S "
ROUNDED = (
    f"51 699 m 58 699 l {'59 699 59 699 59 700 c ' * 3}59 707 l {'59 708 59 708 58 708 c ' * 3}"
    f"51 708 l {'50 708 50 708 50 707 c ' * 3}50 700 l {'50 699 50 699 51 699 c ' * 3}S "
)
CROSS = "50 699 m 59 708 l S 50 708 m 59 699 l S "
TICK = "52 704 m 54 701 l 58 707 l S "


@pytest.mark.parametrize(
    ("drawing", "mark"),
    [
        (BOX, "[ ]"),
        (f"q 1 g 50 699 9 9 re f Q {BOX}", "[ ]"),
        (ROUNDED, "[ ]"),
        (BOX + CROSS, "[x]"),
        (BOX + TICK, "[x]"),
        (f"{BOX}52 701 5 5 re f ", "[x]"),
        (f"{BOX}BT/F 9 Tf 51.5 700 Td(X)Tj ET ", "[x]"),
        (f"q 0 0 1 rg 50 699 9 9 re f 1 G {TICK}Q ", "[x]"),
    ],
)
def test_a_drawn_square_beside_a_word_is_a_tick_box(pdf, at, drawing, mark):
    page = f"{drawing}{at(63, 700, 'Yes')}85 699 9 9 re S {at(98, 700, 'No')}"
    assert pdf.text(page) == f"{mark} Yes [ ] No"


@pytest.mark.parametrize(
    "drawing",
    [
        "q 0 0 1 rg 50 699 9 9 re B Q ",
        f"{BOX}q 0 0 1 rg 50 685 9 9 re B Q ",
        f"{BOX}45 703.5 m 62 703.5 l S ",
        "54 701 4 4 re S ",
        f"{BOX}41 699 9 9 re S ",
    ],
    ids=["legend", "white series", "marker", "bullet", "cells"],
)
def test_other_squares_are_not(pdf, at, drawing):
    assert pdf.text(drawing + at(63, 700, "North")) == "North"


def test_a_tick_may_be_an_annotation_or_be_drawn_into_a_printed_box(pdf, at):
    ink = "/Subtype/Ink/Rect[51 700 61 710]/InkList[[52 704 54 701 58 707]]"
    assert pdf.text(BOX + at(63, 700, "Yes"), ink).startswith("[x] Yes")
    pdf.mapped_font("M", "☐")
    assert pdf.text(CROSS + at(50, 700, "a", "M") + at(63, 700, "Yes")) == "[x] Yes"


def test_a_field_takes_the_place_of_the_square_that_is_drawn_for_it(pdf, at):
    field = "/Subtype/Widget/FT/Btn/T(a)/V/Yes/AS/Yes/Rect[50 699 59 708]"
    assert pdf.text(BOX + at(63, 700, "Paid"), field) == "[x] Paid"


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("73 698 m 93 709 l S", "Due ~~500~~ 750"),
        ("73 698 m 93 709 l 73 709 m 93 698 l S", "Due ~~500~~ 750"),
        ("33 653 m 133 753 l S", "Due 500 750"),
        ("73 698 m 93 709 l 113 720 l S", "Due 500 750"),
    ],
)
def test_a_slanted_line_strikes_the_words_that_it_fits(pdf, at, lines, text):
    assert pdf.text(at(50, 700, "Due 500 750", "C") + lines) == text
