from copy import deepcopy
from io import BytesIO

import pptx
import pytest
from lxml.etree import SubElement, fromstring
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import qn
from pptx.util import Inches

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.slides import read as slides

CONTENT, COMPARISON, TITLE_ONLY, BLANK = 1, 4, 5, 6


@pytest.fixture
def deck():
    return pptx.Presentation()


def slide_of(deck, layout=BLANK):
    return deck.slides.add_slide(deck.slide_layouts[layout])


def box(owner, text, left=1, top=2):
    shape = owner.shapes.add_textbox(*map(Inches, (left, top, 3, 0.6)))
    shape.text = text
    return shape


def link(owner, kind, xml):
    part = Part(PackURI(f"/ppt/{kind}.xml"), "application/xml", owner.part.package, xml.encode())
    return owner.part.relate_to(part, f"urn:test/{kind}")


def test_slides_keep_their_numbers_their_charts_and_their_notes(read, deck):
    first, _, third = (slide_of(deck, TITLE_ONLY) for _ in range(3))
    first.shapes.title.text = "Welcome"
    first.notes_slide.notes_text_frame.text = "Smile"
    data = CategoryChartData()
    data.categories = ["North"]
    data.add_series("Sales", [42])
    third.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    assert read("a.pptx", deck) == (
        "[slide 1]\n## Welcome\n> Smile\n[slide 2]\n[slide 3]\n[chart]\n| Sales\nNorth | 42"
    )


def test_a_deck_without_text_is_empty_or_scanned(refusal, deck, picture):
    assert "is empty" in refusal("a.pptx", deck)
    slide = slide_of(deck)
    assert "is empty" in refusal("a.pptx", deck)
    scan = slide.shapes.add_picture(BytesIO(picture), 0, 0)
    scan._element.nvPicPr.cNvPr.set("descr", "Picture 1")
    deck.save(saved := BytesIO())
    with pytest.raises(refusals.Refusal, match="scanned"):
        slides.read(saved.getvalue(), "pptx")


def test_placeholders_stand_where_their_layout_puts_them(read, deck):
    slide = slide_of(deck, COMPARISON)
    texts = ["Plans", "Basic", "20 euros", "Premium", "90 euros"]
    for shape, text in zip([*slide.placeholders], texts, strict=True):
        shape.text = text
        slide.shapes.element.insert(2, shape.element)
    assert read("a.pptx", deck) == "[slide 1]\n## Plans\nBasic\n- 20 euros\nPremium\n- 90 euros"


def test_a_group_moves_and_mirrors_its_boxes(read, deck):
    slide = slide_of(deck)
    group = slide.shapes.add_group_shape()
    box(group, "third", 1, 1), box(group, "second", 5, 1), box(slide, "first", 1, 3)
    group.top = Inches(5)
    group.element.xfrm.set("flipH", "1")
    assert read("a.pptx", deck) == "[slide 1]\nfirst\nsecond\nthird"


def test_struck_raised_and_symbol_text_never_fuses_with_its_neighbours(read, deck):
    paragraph = box(slide_of(deck), "").text_frame.paragraphs[0]
    struck, raised = {"strike": "sngStrike"}, {"baseline": "30000"}
    for text, look in (
        ("5", struck),
        ("00", struck),
        ("750 or 10", {}),
        ("6", raised),
        (" \uf06dg", {}),
    ):
        run = paragraph.add_run()
        run.text = text
        run.font._element.attrib.update(look)
        SubElement(run.font._element, qn("a:sym"), typeface="Symbol")
    assert read("a.pptx", deck) == "[slide 1]\n~~500~~750 or 10^6 µg"


def test_automatic_numbers_count_as_they_are_displayed(read, deck):
    frame = slide_of(deck, CONTENT).placeholders[1].text_frame
    roman, letter = {"type": "romanUcPeriod", "startAt": "4"}, {"type": "alphaLcParenBoth"}
    chinese = {"type": "ea1ChsPeriod"}
    for level, scheme in (
        (0, roman),
        (1, letter),
        (1, letter),
        (0, roman),
        (1, letter),
        (0, chinese),
    ):
        paragraph = frame.add_paragraph()
        paragraph.text, paragraph.level = "x", level
        SubElement(paragraph._pPr, qn("a:buAutoNum"), scheme)
    assert read("a.pptx", deck) == "[slide 1]\nIV. x\n  (a) x\n  (b) x\nV. x\n  (a) x\n一. x"


def test_hidden_slides_and_shapes_and_boxes_off_the_slide_are_marked(read, deck):
    slide = slide_of(deck)
    slide.element.set("show", "0")
    box(slide, "floor 15").element[0][0].set("hidden", "1")
    box(slide, "old offer", 20, 5), box(slide, "offer 20", 1, 4)
    assert read("a.pptx", deck) == (
        "[slide 1]\n[hidden slide]\noffer 20\n[hidden: floor 15]\n[hidden: old offer]"
    )


def test_a_footer_and_a_masters_own_text_are_given_once(read, deck):
    for _ in range(2):
        slide = slide_of(deck)
        footer = deepcopy(deck.slide_layouts[BLANK].placeholders[1].element)
        slide.shapes.element.append(footer)
        slide.shapes[-1].text = "Draft 3"
    deck.slide_master.shapes.element.append(box(slide, "Internal", 1, 0).element)
    assert read("a.pptx", deck) == "[slide 1]\n[footer: Draft 3]\n[header: Internal]\n[slide 2]"


def test_a_table_keeps_its_merged_and_empty_cells_in_place(read, deck):
    table = slide_of(deck).shapes.add_table(2, 3, 0, 0, 900, 900).table
    table.cell(0, 0).merge(table.cell(0, 1))
    for (row, column), text in {(0, 0): "In", (0, 2): "Out", (1, 1): "4", (1, 2): "5"}.items():
        table.cell(row, column).text = text
    assert read("a.pptx", deck) == "[slide 1]\nIn | | Out\n| 4 | 5"


def test_comments_and_their_replies_are_marked(read, deck):
    link(deck, "authors", '<authorLst><author id="1" name="Legal"/></authorLst>')
    reply = (
        '<replyLst><reply authorId="2"><txBody><p><r><t>Yes</t></r></p></txBody></reply></replyLst>'
    )
    link(
        slide_of(deck),
        "comments",
        f'<cmLst><cm authorId="1"><text>June?</text>{reply}</cm></cmLst>',
    )
    assert read("a.pptx", deck) == "[slide 1]\n[comment by Legal: June?]\n[comment: Yes]"


def test_smart_art_reads_as_its_outline(read, deck):
    slide = slide_of(deck)
    points = "".join(f'<pt modelId="{t}"><t><p><r><t>{t}</t></r></p></t></pt>' for t in "cba")
    links = '<cxn srcId="0" destId="c" srcOrd="1"/><cxn srcId="0" destId="a"/>'
    links += '<cxn srcId="a" destId="b"/>'
    model = f'<m><ptLst><pt modelId="0" type="doc"/>{points}</ptLst><cxnLst>{links}</cxnLst></m>'
    [data] = slide.shapes.add_table(1, 1, 0, 0, 9, 9).element.iter(qn("a:graphicData"))
    data[:] = [fromstring(f'<relIds xmlns:r="urn:r" r:dm="{link(slide, "diagramData", model)}"/>')]
    assert read("a.pptx", deck) == "[slide 1]\n- a\n  - b\n- c"
