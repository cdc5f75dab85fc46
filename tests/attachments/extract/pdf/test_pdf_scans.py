import pytest

from surefoot.attachments.marks import SCAN

SCANNED = "q 600 0 0 800 0 0 cm/Print Do Q "
PASTED = "q 450 0 0 600 75 100 cm/Print Do Q "
SENTENCE = "The depot shipped 410 crates in March and expects a quiet April."


@pytest.fixture
def unmapped(pdf):
    """Draws glyphs by their numbers, in a font that says nothing else about them."""
    system = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
    inner = pdf.add(f"/Type/Font/Subtype/CIDFontType2/BaseFont/Sans/DW 600{system}")
    pdf.resource("Font", "U", f"/Subtype/Type0/Encoding/Identity-H/DescendantFonts[{inner}]")
    return lambda codes: f"BT/U 10 Tf 50 600 Td<{''.join(f'{n:04x}' for n in codes)}>Tj ET "


def test_only_the_scanned_pages_are_left_for_ocr(read, pdf, at):
    text = read("a.pdf", pdf.save(at(50, 700, "One"), SCANNED, "", at(50, 700, "Four")))
    assert text == f"[page 1]\nOne\n[page 2]\n{SCAN}\n[page 4]\nFour"


@pytest.mark.parametrize("stamp", ["Scanned by PhoneScan", f"Filed on 3 May. {SENTENCE}"])
def test_a_stamp_or_a_header_is_no_text_layer(pdf, at, stamp):
    assert pdf.text(SCANNED + at(50, 780, stamp)) == SCAN


def test_a_scan_that_has_been_through_ocr_is_read(pdf, at):
    assert pdf.text(f"{SCANNED}3 Tr {at(50, 700, 'Paid in full')}") == "Paid in full"


def test_text_on_a_plain_backdrop_is_read_and_the_picture_is_marked(pdf, at):
    page = SCANNED.replace("Print", "Grey") + at(50, 700, SENTENCE * 2, size=6)
    assert pdf.text(page) == f"{SENTENCE * 2}\n[image]"


def test_a_logo_is_not_marked(pdf, at):
    assert pdf.text(f"q 60 0 0 40 9 9 cm/Grey Do Q {at(50, 700, 'One')}") == "One"


def test_pasted_pictures_are_scans_if_most_pages_are_such(read, pdf, at):
    pasted, plain = PASTED + at(300, 30, "7"), at(50, 700, "One")
    assert read("a.pdf", pdf.save(pasted, pasted, plain)).count(SCAN) == 2
    assert read("a.pdf", pdf.save(pasted, plain, plain)).startswith("[page 1]\n7\n[image]")


def test_letters_drawn_as_outlines_need_ocr_and_a_charts_dots_do_not(pdf, at):
    def shape(n, curves):
        return f"q 1 0 0 1 {50 + 8 * n} 500 cm 0 0 m {'1 5 4 5 5 0 c ' * curves}f Q "

    header = at(50, 780, "Page 1")
    assert pdf.text(header + "".join(shape(n, 2 + n % 12) for n in range(60))) == SCAN
    assert pdf.text(header + "".join(shape(n, 4) for n in range(60))) == "Page 1"


def test_a_scan_keeps_its_annotations(pdf):
    note = "/Subtype/Text/Rect[9 9 29 29]/Contents(Check this)"
    typed = "/Subtype/FreeText/Rect[50 600 200 620]/Contents(Paid)"
    assert pdf.text(SCANNED, note, typed) == f"{SCAN}\n[typed: Paid]\n[comment: Check this]"


@pytest.mark.parametrize("shift", [-29, 3, 5000])
def test_a_font_with_no_unicode_map_needs_ocr(pdf, at, unmapped, shift):
    page = at(50, 700, SENTENCE) + unmapped(ord(letter) + shift for letter in SENTENCE)
    assert pdf.text(page) == SCAN


def test_a_font_whose_map_gives_each_glyph_its_number_needs_ocr(pdf, at):
    order = list(dict.fromkeys(SENTENCE))
    assert pdf.text(at(50, 700, "".join(f"\\{33 + order.index(c):03o}" for c in SENTENCE))) == SCAN


def test_a_font_with_no_map_whose_codes_are_ascii_is_read(pdf, unmapped):
    assert pdf.text(unmapped(map(ord, SENTENCE))) == SENTENCE


def test_one_unknown_glyph_is_marked_and_the_page_is_read(pdf, at, unmapped):
    assert pdf.text(at(50, 700, SENTENCE) + unmapped([70])) == f"{SENTENCE}\n\ufffd"


def test_one_amount_in_a_font_with_no_map_needs_ocr(pdf, at, unmapped):
    assert pdf.text(at(50, 700, SENTENCE) + unmapped(ord(n) - 29 for n in "48,250")) == SCAN


@pytest.mark.parametrize(("side", "mark"), [(150, "\n[image]"), (100, "")])
def test_a_picture_as_large_as_a_receipt_is_marked_and_a_logo_is_not(pdf, at, side, mark):
    page = f"{at(50, 700, 'See below')}{side} 0 0 {side} 50 300 cm/Grey Do"
    assert pdf.text(page) == f"See below{mark}"
