from io import BytesIO

import pptx
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE


def test_slides_keep_their_numbers_their_charts_and_their_notes(read):
    deck = pptx.Presentation()
    first, _, third = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3))
    first.shapes.title.text = "Welcome"
    first.notes_slide.notes_text_frame.text = "Smile"
    data = CategoryChartData()
    data.categories = ["North"]
    data.add_series("Sales", [42])
    third.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    text = read("a.pptx", deck)
    assert text.startswith("[slide 1]\n## Welcome\n> Smile\n[slide 2]\n[slide 3]\n")
    assert text.endswith("North | 42")


def test_a_deck_without_text_is_empty_or_scanned(refusal, picture):
    deck = pptx.Presentation()
    assert "is empty" in refusal("a.pptx", deck)
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    assert "is empty" in refusal("a.pptx", deck)
    slide.shapes.add_picture(BytesIO(picture), 0, 0)
    assert "scanned" in refusal("a.pptx", deck)
