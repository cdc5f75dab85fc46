from io import BytesIO

import docx
import pptx
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE


def test_a_document_keeps_its_structure_and_drops_its_styling(read):
    document = docx.Document()
    document.add_heading("计划", 1)
    paragraph = document.add_paragraph("注意：")
    paragraph.add_run("file_name").bold = True
    paragraph.add_run("old").font.strike = True
    for item in ("first", "second"):
        document.add_paragraph(item, "List Number")
    left, right = document.add_table(2, 2).rows[0].cells
    left.text, right.text = "a", "b\nc"
    text = "# 计划\n注意：file_name~~old~~\n1. first\n2. second\na | b c"
    assert read("a.docx", document) == text


def test_a_document_without_text_is_empty_or_scanned(refusal, picture):
    document = docx.Document()
    assert "is empty" in refusal("a.docx", document)
    document.add_picture(BytesIO(picture))
    assert "scanned" in refusal("a.docx", document)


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
