import pypdfium2 as pdfium
import pytest

from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.shapes import shown

TURNS = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 800 0", 180: "-1 0 0 -1 600 800", 270: "0 -1 1 0 -400 800"}


@pytest.fixture
def shapes(pdf):
    def shapes(drawn):
        page = pdfium.PdfDocument(pdf.save(drawn))[0]
        found = shown(page, Content(page))
        return found.words, found.rules

    return shapes


@pytest.fixture
def table(at):
    rows = [("Depot", "Crates", "Cost"), ("North", "410", "1200"), ("South", "35", "760")]
    return "".join(
        at(80 + 120 * x, 700 - 20 * y, cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )


def test_a_words_box_is_as_high_as_its_font_and_measured_from_the_top(shapes, at):
    assert shapes(at(50, 700, "acre", "C")) == ([Word("acre", 50, 92, 74, 102)], [])


def test_lines_boxes_and_shading_are_rules_inside_a_form_too(shapes, pdf):
    pdf.resources["XObject"]["X"] = pdf.form("0 0 100 1 re f", "/Matrix[2 0 0 1 0 0]")
    _, rules = shapes("q 1 0 0 1 50 99 cm/X Do Q .9 g 50 300 100 20 re f 1 g 9 9 50 50 re f")
    assert sorted(rules) == [
        Rule(50, 480, 50, 500),
        Rule(50, 480, 150, 480),
        Rule(50, 500, 150, 500),
        Rule(50, 700, 250, 701),
        Rule(150, 480, 150, 500),
    ]


def test_figures_that_letter_spacing_sets_in_two_columns_are_two_words(shapes):
    words, _ = shapes("BT/F 10 Tf 40 Tc 50 700 Td(12)Tj ET")
    assert [word.text for word in words] == ["1", "2"]


@pytest.mark.parametrize("rotate", TURNS)
@pytest.mark.parametrize("drawn", TURNS)
def test_a_turned_page_reads_as_an_upright_one(pdf, table, rotate, drawn):
    text = pdf.text(f"{TURNS[drawn]} cm {table}", entries=f"/Rotate {rotate}")
    assert text == "Depot | Crates | Cost\nNorth | 410 | 1200\nSouth | 35 | 760"


def test_a_sideways_heading_stays_over_its_column(pdf, table, at):
    sideways = "BT/F 10 Tf 0 1 -1 0 210 698 Tm(Crates sent)Tj ET "
    text = pdf.text(table.replace(at(200, 700, "Crates"), sideways))
    assert text.splitlines()[0] == "Depot | Crates sent | Cost"


def test_a_note_up_the_margin_and_a_watermark_follow_the_text(pdf, at):
    line = "The depot is closed until the bridge has been mended in May."
    note = "Printed from the archive, and not valid without a seal"
    page = at(80, 400, line) + f"BT/F 10 Tf 0 1 -1 0 30 300 Tm({note})Tj"
    text = pdf.text(f"{page}/F 60 Tf .7 .7 -.7 .7 150 300 Tm(DRAFT 2)Tj ET")
    assert text == f"{line}\n{note}\nDRAFT 2"


def test_words_that_are_upside_down_on_an_upright_page_keep_their_order(pdf, at):
    turned = f"-1 0 0 -1 600 800 cm {at(50, 700, 'Answer:', 'C')}{at(98, 700, '42', 'C')}"
    text = pdf.text(at(50, 700, "What is six times seven?") + turned)
    assert text == "What is six times seven?\nAnswer: 42"


@pytest.fixture
def chinese(pdf):
    """Draws text in a font that the file does not hold, across (H) or downward (V)."""
    system = "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    inner = pdf.add(f"/Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light{system}")
    for way in "HV":
        font = f"/Subtype/Type0/Encoding/UniGB-UCS2-{way}/DescendantFonts[{inner}]"
        pdf.resource("Font", way, font)
    return lambda way, x, text: f"BT/{way} 12 Tf {x} 700 Td<{text.encode('utf-16-be').hex()}>Tj ET "


def test_a_lone_character_is_read_though_its_font_is_missing(pdf, chinese):
    assert pdf.text(chinese("H", 50, "合格：") + chinese("H", 86, "否")) == "合格：否"


def test_a_font_that_writes_downward_is_read_from_the_right(pdf, chinese):
    text = pdf.text(chinese("V", 300, "白日依山尽。") + chinese("V", 280, "黄河入海流。"))
    assert text.replace("\n", "") == "白日依山尽。黄河入海流。"
