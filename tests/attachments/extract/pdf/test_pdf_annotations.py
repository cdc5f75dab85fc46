import pytest

BESIDE = "/Type/Annot/Subtype/Widget/Rect[90 695 290 712]"
PLACE = "/Rect[50 600 250 620]"


@pytest.fixture
def filled(pdf, at):
    """What stands beside a label, for a field and, if it is a parent, its widget."""

    def filled(field, widget=None):
        if widget is None:
            own = root = pdf.add(f"{BESIDE}/T(a){field}")
        else:
            root = pdf.add(f"/T(a){field}/Kids[{pdf.reference(2)}]")
            own = pdf.add(f"{BESIDE}/Parent {root}{widget}")
        pdf.catalog = f"/AcroForm<</Fields[{root}]>>"
        return pdf.text(at(50, 700, "Label:"), own).removeprefix("Label:").strip()

    return filled


@pytest.fixture
def states(pdf):
    return lambda on: f"/AP<</N<</{on} {pdf.form('0 0 9 9 re f')}/Off {pdf.form('')}>>>>"


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("/FT/Tx/V(Harbour Yard)", "Harbour Yard"),
        ("/FT/Tx/V<feff4e0a6d77>", "上海"),
        ("/FT/Tx/Ff 4096/V(Dock 4\rNorth)", "Dock 4 North"),
        ("/FT/Tx/Ff 8192/V(abc)", "***"),
        ("/FT/Tx", ""),
        ("/FT/Tx/F 2/V(7)", "[hidden: 7]"),
        ("/FT/Ch/Ff 131072/Opt[[(1)(Mild)][(2)(Severe)]]/V(2)", "Severe"),
        ("/FT/Ch/Ff 393216/Opt[(Mild)]/V(Unheard of)", "Unheard of"),
        ("/FT/Ch/Ff 2097152/Opt[(Fire)(Flood)(Theft)]/V[(Fire)(Theft)]", "Fire, Theft"),
        ("/FT/Btn/V/Yes", "[x]"),
        ("/FT/Btn/V/Off", "[ ]"),
        ("/FT/Btn", "[ ]"),
        ("/FT/Btn/Ff 65536/MK<</CA(Print)>>", ""),
        ("/FT/Sig/V<</Type/Sig>>", "[signed]"),
    ],
)
def test_a_fields_value_stands_beside_its_label(filled, field, text):
    assert filled(field) == text


def test_a_widget_inherits_its_value(filled, states):
    assert filled("/FT/Tx/V(48250)", widget="") == "48250"
    assert filled("/FT/Btn/Ff 32768/V/Rail", widget=states("Rail")) == "[x]"
    assert filled("/FT/Btn/Ff 32768/V/Rail", widget=states("Road")) == "[ ]"


def test_a_button_whose_state_cannot_be_told_is_marked_so(filled):
    assert filled("/FT/Btn/V/Yes", widget="") == "[?]"


def test_ticks_and_values_come_between_the_words_of_a_line(pdf, at, states):
    def widget(left, right, entries):
        return f"/Type/Annot/Subtype/Widget/T({left})/Rect[{left} 697 {right} 709]{entries}"

    text = pdf.text(
        at(50, 700, "Name:______ Urgent:   Yes   No", "C"),
        widget(80, 116, "/FT/Tx/V(Depot)"),
        widget(168, 180, f"/FT/Btn/AS/Off{states('Yes')}"),
        widget(204, 216, f"/FT/Btn/AS/No{states('No')}"),
    )
    assert text == "Name: Depot Urgent: [ ] Yes [x] No"


def test_typed_text_is_read_once_where_it_stands(pdf, at):
    drawn = f"/AP<</N {pdf.form(at(2, 2, '12 units'))}>>"
    page = at(50, 700, "Above") + at(50, 500, "Below")
    for entries in (f"/Contents(12 units){drawn}", drawn, "/RC(<p>12 <b>units</b></p>)"):
        assert pdf.text(page, f"/Subtype/FreeText{PLACE}{entries}") == (
            "Above\n[typed: 12 units]\nBelow"
        )


def test_a_stamp_is_read_from_its_face_or_else_its_name(pdf, at):
    face = f"/Subtype/Stamp{PLACE}/Name/X1/AP<</N {pdf.form(at(2, 2, 'PAID 3 May'))}>>"
    text = pdf.text(at(50, 700, "Invoice"), face, f"/Subtype/Stamp{PLACE}/Name/Approved")
    assert text == "Invoice\n[stamp: PAID 3 May]\n[stamp: Approved]"


def test_a_comment_says_who_made_it_and_what_it_is_on(pdf, at):
    text = pdf.text(
        at(50, 700, "Price 400 net", "C"),
        "/Subtype/Highlight/Rect[86 697 104 709]/T(Finance)/Contents(Now 360)",
        f"/Subtype/Popup{PLACE}/Contents(Now 360)",
        "/Subtype/Highlight/Rect[50 697 80 709]",
        f"/Subtype/Link{PLACE}/Contents(A link)",
    )
    assert text == 'Price 400 net\n[comment by Finance on "400": Now 360]'


def test_a_file_pinned_to_a_page_is_named_as_not_read(pdf, at):
    pinned = f"/Subtype/FileAttachment{PLACE}/FS<</Type/Filespec/F(stock.csv)>>"
    assert pdf.text(at(50, 700, "One"), pinned) == "One\n[embedded file stock.csv, not read]"


def test_handwriting_is_marked_once_as_not_read(pdf, at):
    stroke = f"/Subtype/Ink{PLACE}/InkList[[50 600 90 620]]"
    text = pdf.text(at(50, 700, "One"), stroke, stroke)
    assert text == "One\n[handwriting or drawing, not read]"
