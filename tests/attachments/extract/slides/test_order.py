from random import Random

import pytest

from surefoot.attachments.extract.slides import order
from surefoot.attachments.extract.slides.order import Area, Box


def box(text, left, top, width=3.0, height=0.6):
    return Box(Area(left, top, left + width, top + height), text)


def grid(*rows, width=3.0):
    return [
        box(text, 3.2 * column, 2 + row, width)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]


def lines(boxes):
    Random(0).shuffle(boxes)
    return order.read(boxes).split("\n")


@pytest.mark.parametrize("width", [1, 3, 3.6])
def test_a_price_follows_the_plan_above_it_though_boxes_overlap(width):
    plans = grid(["Basic", "Plus", "Premium"], ["$20", "$50", "$90"], width=width)
    boxes = [box("Our plans", 3.2, 0), *plans, box("VAT is extra", 0, 6, 9.4)]
    assert lines(boxes) == [
        "Our plans",
        "Basic",
        "$20",
        "Plus",
        "$50",
        "Premium",
        "$90",
        "VAT is extra",
    ]


def test_a_price_follows_the_plan_beside_it():
    assert lines(grid(["Basic", "$20"], ["Premium", "$90"])) == ["Basic | $20", "Premium | $90"]


def test_boxes_that_make_a_table_keep_its_gaps():
    boxes = grid(["Depot", "In", "Out"], ["North", "4", "5"], ["South", "", "7"])
    assert lines(boxes) == ["Depot | In | Out", "North | 4 | 5", "South |  | 7"]


def test_framed_cards_stay_whole_and_are_read_across():
    boxes = []
    for at, name in enumerate("ABCD"):
        left, top = 4 * (at % 2), 3 * (at // 2)
        boxes += [box("", left, top, 3.6, 2.6), box(name, left, top), box(f"${at}", left, top + 1)]
    assert lines(boxes) == ["A", "$0", "B", "$1", "C", "$2", "D", "$3"]


def test_a_stripe_behind_the_headings_does_not_part_them_from_their_prices():
    boxes = [box("", 0, 1.9, 7, 0.8), *grid(["Basic", "Plus"], ["$20", "$50"])]
    assert lines(boxes) == ["Basic", "$20", "Plus", "$50"]


def test_a_tall_box_comes_before_the_short_ones_on_its_right():
    boxes = [box("Story", 0, 0, 3, 5), *(box(name, 4, top) for top, name in enumerate("abcde"))]
    assert lines(boxes) == ["Story", *"abcde"]


def test_steps_that_zigzag_down_are_read_down():
    assert lines(grid(["a", ""], ["", "b"], ["c", ""], ["", "d"])) == [*"abcd"]


def test_no_arrangement_loses_or_repeats_a_box():
    random = Random(1)
    for _ in range(300):
        places = ([random.randrange(most) for most in (9, 9, 4, 3)] for _ in range(9))
        boxes = [
            box(text, *place)
            for text, place in zip([*"abc123", "d\ne", "", ""], places, strict=True)
        ]
        assert sorted(order.read(boxes).replace("|", "").split()) == [*"123abcde"]
