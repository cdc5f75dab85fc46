from io import BytesIO

import docx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.word import read as word

SCHEMAS = "http://schemas.openxmlformats.org"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f"xmlns:w='{SCHEMAS}/wordprocessingml/2006/main' xmlns:r='{LINKS}' "
    "xmlns:m='m' xmlns:mc='mc' xmlns:w14='w14'"
)
RAISED = "<w:vertAlign w:val='superscript'/>"
DELETED = "<w:del><w:r><w:delText>500</w:delText></w:r></w:del>"


@pytest.fixture
def text(read, zipped):
    return lambda body, **parts: read("a.docx", zipped(package(body, **parts)))


def package(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return {"_rels/.rels": links(main=("officeDocument", "word/document.xml"))} | {
        f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{xml}</w:{name}>"
        for name, xml in parts.items()
    }


def links(**targets):
    each = "".join(
        f"<Relationship Id='{id}' Type='{LINKS}/{kind}' Target='{part}'/>"
        for id, (kind, part) in targets.items()
    )
    return f"<Relationships xmlns='{SCHEMAS}/package/2006/relationships'>{each}</Relationships>"


def p(*runs, properties=""):
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{''.join(runs)}</w:p>"


def r(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def row(*runs, properties=""):
    cells = "".join(f"<w:tc>{p(run)}</w:tc>" for run in runs)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"


def style(id, xml):
    return f"<w:style w:styleId='{id}'>{xml}</w:style>"


def styled(id):
    return f"<w:pStyle w:val='{id}'/>"


def field(code, data="", result=""):
    begin, separate, end = (
        f"<w:r><w:fldChar w:fldCharType='{kind}'><w:ffData>{data}</w:ffData></w:fldChar></w:r>"
        for kind in ("begin", "separate", "end")
    )
    code = f"<w:r><w:instrText> {code} </w:instrText></w:r>"
    return begin + code + (result and separate + r(result)) + end


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def numbering(*levels):
    xml = "".join(
        f"<w:lvl w:ilvl='{at}'><w:start w:val='1'/><w:numFmt w:val='{format}'/>"
        f"<w:lvlText w:val='{pattern}'/>{''.join(more)}</w:lvl>"
        for at, (format, pattern, *more) in enumerate(levels)
    )
    return (
        f"<w:abstractNum w:abstractNumId='0'>{xml}</w:abstractNum>"
        "<w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>"
    )


def item(level, list=1):
    return f"<w:numPr><w:ilvl w:val='{level}'/><w:numId w:val='{list}'/></w:numPr>"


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
    document.save(saved := BytesIO())
    with pytest.raises(refusals.Refusal) as raised:
        word.read(saved.getvalue(), "docx")
    assert str(raised.value) == refusals.PICTURES_INSIDE


def test_tracked_changes_read_as_if_accepted(text):
    moved = f"<w:moveFrom>{r('Moved.')}</w:moveFrom>"
    changed = p(r("Fee "), DELETED, f"<w:ins>{r('750')}</w:ins>", moved)
    rows = row(r("a"), r("b")) + row(r("x"), r("y"), properties="<w:del/>")
    joined = p(r("One "), properties="<w:rPr><w:del/></w:rPr>") + p(r("line"))
    body = f"{changed}<w:tbl>{rows}</w:tbl>{joined}{p(moved.replace('From', 'To'))}"
    assert text(body) == "Fee 750\na | b\nOne line\nMoved."


def test_struck_and_hidden_text_is_marked_also_when_a_style_makes_it_so(text):
    styles = (
        style("Old", "<w:rPr><w:strike/><w:dstrike w:val='0'/></w:rPr>")
        + style("Older", "<w:basedOn w:val='Old'/>")
        + style("Note", "<w:rPr><w:vanish/></w:rPr>")
    )
    struck = p(r("1", "<w:rStyle w:val='Older'/>"), r("2", "<w:dstrike/>"), r("15"))
    hidden = p(r("cost 9 "), r("price", "<w:vanish w:val='0'/>"), properties=styled("Note"))
    assert text(struck + hidden, styles=styles) == "~~12~~15\n[hidden: cost 9] price"


@pytest.mark.parametrize(
    "raised", [RAISED, "<w:position w:val='8'/>", "<w:rStyle w:val='Up'/>"], ids=len
)
def test_raised_text_never_joins_a_number(text, raised):
    line = p(r("10"), r("-", raised), r("3", raised), r(" and $120"), r("1", raised), r("5"))
    styles = style("Up", f"<w:rPr>{RAISED}</w:rPr>")
    assert text(line, styles=styles) == "10^(-3) and $120^(1)5"


def test_lowered_text_is_marked_only_beside_a_digit(text):
    two = r("2", "<w:vertAlign w:val='subscript'/>")
    assert text(p(r("H"), two, r("O, 101"), two)) == "H2O, 101_2"


def test_a_whole_line_that_is_moved_or_made_small_is_not_an_exponent(text):
    body = p(r("12", "<w:position w:val='8'/>")) + p(r("(name in full)", RAISED))
    assert text(body) == "12\n(name in full)"


@pytest.mark.parametrize(
    ("run", "shown"),
    [
        ("<w:r><w:sym w:font='Symbol' w:char='F06D'/></w:r>", "µ"),
        ("<w:r><w:sym w:font='Wingdings 2' w:char='0052'/></w:r>", "☑"),
        ("<w:r><w:sym w:font='Marlett' w:char='F061'/></w:r>", "[symbol 61]"),
        ("<w:r><w:sym w:font='Arial' w:char='2264'/></w:r>", "≤"),
        (r("\uf0b1W", "<w:rFonts w:ascii='Symbol' w:hAnsi='Symbol'/>"), "±Ω"),
        (r("þ¨ü", "<w:rFonts w:ascii='Wingdings' w:hAnsi='Wingdings'/>"), "☑☐✓"),
        ("<w:r><w:noBreakHyphen/><w:t>18</w:t><w:softHyphen/></w:r>", "-18"),
        (field(r'SYMBOL 179 \f "Symbol" \s 10'), "≥"),
        (field(r"eq \o\ac(□,√)"), "☑"),
        (field(r"eq \f(1,2)"), "(1)/(2)"),
        (field("REF total " + r"\h", result="480"), "480"),
    ],
    ids=range(11),
)
def test_symbols_and_fields_read_as_they_are_drawn(text, run, shown):
    assert text(p(run)) == shown


def test_an_equation_keeps_its_numbers_apart(text):
    one, two, ten = (f"<m:r><m:t>{number}</m:t></m:r>" for number in (1, 2, 10))
    half = f"<m:f><m:num>{one}</m:num><m:den>{two}</m:den></m:f>"
    power = f"<m:sSup><m:e>{ten}</m:e><m:sup>{two}</m:sup></m:sSup>"
    root = f"<m:rad><m:deg/><m:e>{two}</m:e></m:rad>"
    assert text(p(f"<m:oMath>{one}{half}{power}{root}{one}</m:oMath>")) == "1 1/2 10^2 √2 1"


def test_form_fields_give_their_values_beside_their_labels(text):
    entries = "<w:listEntry w:val='Low'/><w:listEntry w:val='High'/>"
    fields = {
        "Line 1": field("FORMTEXT", result="500"),
        "Line 2": field("FORMTEXT", result="\u2002" * 5),
        "Fire": field("FORMCHECKBOX", "<w:checkBox><w:default w:val='1'/></w:checkBox>"),
        "Flood": field(
            "FORMCHECKBOX", "<w:checkBox><w:default/><w:checked w:val='0'/></w:checkBox>"
        ),
        "Risk": field("FORMDROPDOWN", f"<w:ddList><w:result w:val='1'/>{entries}</w:ddList>"),
        "Other": field("FORMDROPDOWN", f"<w:ddList>{entries}</w:ddList>"),
    }
    assert text("".join(p(r(label), run) for label, run in fields.items())).splitlines() == [
        "Line 1 500",
        "Line 2 [not filled in]",
        "Fire [x]",
        "Flood [ ]",
        "Risk High",
        "Other Low",
    ]


def test_content_controls_give_their_values_and_a_prompt_is_no_value(text):
    ticked = "<w14:checkbox><w14:checked w14:val='1'/></w14:checkbox>"
    line = p(r("Signed"), control(ticked, r("☒")), r("on "), control("<w:date/>", r("3 May")))
    cell = control("<w:showingPlcHdr/>", f"<w:tc>{p(r('0.00'))}</w:tc>")
    table = f"<w:tbl><w:tr><w:tc>{p(r('Fee'))}</w:tc>{cell}</w:tr></w:tbl>"
    assert text(line + table) == "Signed [x] on 3 May\nFee | [not filled in: 0.00]"


def test_a_comment_follows_the_text_that_it_is_about(read):
    document = docx.Document()
    paragraph = document.add_paragraph("Due ")
    document.add_comment(paragraph.add_run("3 May"), "Now 17 June.", "Buying")
    paragraph.add_run(" at noon.")
    assert read("a.docx", document) == "Due 3 May [comment by Buying: Now 17 June.] at noon."


def test_headers_and_footers_are_read_once_and_those_that_no_page_shows_are_hidden(read):
    document = docx.Document()
    document.add_paragraph("Offer")
    for section in (document.sections[0], document.add_section()):
        section.header.is_linked_to_previous = False
        section.header.paragraphs[0].text = "Quote 7"
    section.footer.paragraphs[0].text = "Valid to June"
    section.first_page_footer.paragraphs[0].text = "Draft"
    assert read("a.docx", document).splitlines() == [
        "[header: Quote 7]",
        "Offer",
        "[footer: Valid to June]",
        "[hidden: [footer: Draft]]",
    ]


def test_a_text_box_is_read_once_below_its_paragraph_and_keeps_its_rows(text):
    rows = row(r("a"), r("1")) + row(r("b"), r("2"))
    box = f"<w:txbxContent><w:tbl>{rows}</w:tbl></w:txbxContent>"
    both = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    assert text(p(r("One "), both, r("line"))) == "One line\n[text box: a | 1]\n[text box: b | 2]"


def test_a_note_mark_is_not_a_digit_and_a_deleted_note_is_left_out(text):
    notes = "".join(f"<w:footnote w:id='{id}'>{p(r(f'Note {id}'))}</w:footnote>" for id in (7, 8))
    kept, gone = (f"<w:r><w:footnoteReference w:id='{id}'/></w:r>" for id in (7, 8))
    body = p(r("$120"), f"<w:del>{gone}</w:del>", kept)
    assert text(body, footnotes=notes) == "$120[^1]\n[^1]: Note 7"


def test_clauses_are_numbered_as_displayed(text):
    rules = numbering(
        ("chineseCountingThousand", "第%1条"), ("chineseCounting", "（%2）"), ("decimal", "%3.")
    )
    body = "".join(p(r("文"), properties=item(level)) for level in (0, 1, 1, 2, 0, 1))
    assert text(body, numbering=rules).splitlines() == [
        "第一条 文",
        "  （一） 文",
        "  （二） 文",
        "    1. 文",
        "第二条 文",
        "  （一） 文",
    ]


def test_headings_are_numbered_through_their_styles(text):
    rules = numbering(
        ("upperRoman", "Article %1"), ("decimal", "%1.%2", "<w:pStyle w:val='H2'/><w:isLgl/>")
    )
    in_list = "<w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr>"
    styles = "".join(style(f"H{n}", f"<w:name w:val='heading {n}'/>{in_list}") for n in (1, 2))
    body = "".join(p(r("x"), properties=styled(name)) for name in ("H1", "H1", "H2"))
    body += p(r("Annex"), properties=styled("H1") + item(0, list=0))
    assert text(body, numbering=rules, styles=styles).splitlines() == [
        "# Article I x",
        "# Article II x",
        "## 2.1 x",
        "# Annex",
    ]


def test_numbers_go_on_through_tables_skip_what_is_deleted_and_restart_when_told(text):
    rules = numbering(("decimal", "%1")) + (
        "<w:num w:numId='2'><w:abstractNumId w:val='0'/>"
        "<w:lvlOverride w:ilvl='0'><w:startOverride w:val='7'/></w:lvlOverride></w:num>"
    )
    body = p(r("a"), properties=item(0))
    body += p(DELETED, properties=item(0) + "<w:rPr><w:del/></w:rPr>") + p(r("text"))
    body += f"<w:tbl>{row(f'<w:pPr>{item(0)}</w:pPr>', r('b'))}</w:tbl>"
    body += p(r("c"), properties=item(0, list=2)) * 2
    assert text(body, numbering=rules) == "1 a\ntext\n2 | b\n7 c\n8 c"


def test_a_chart_is_read_as_its_data(read, zipped):
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Crates", [410, 640])
    parts = package(p("<w:r><w:drawing><w:chart r:id='c'/></w:drawing></w:r>"))
    parts["word/_rels/document.xml.rels"] = links(c=("chart", "chart1.xml"))
    parts["word/chart1.xml"] = data.xml_bytes(XL_CHART_TYPE.BAR_CLUSTERED)
    assert read("a.docx", zipped(parts)).endswith("North | 410\nSouth | 640")


def test_smart_art_and_a_merged_in_page_are_read_and_an_embedded_object_is_named(read, zipped):
    drawings = "<w:r><w:drawing><w:relIds r:dm='d'/></w:drawing><w:object/></w:r>"
    parts = package(p(drawings) + "<w:altChunk r:id='h'/>")
    parts["word/_rels/document.xml.rels"] = links(d=("data", "d.xml"), h=("aFChunk", "h.html"))
    parts["word/h.html"] = "<p>10<sup>6</sup>"
    parts["word/d.xml"] = (
        "<dataModel><ptLst><pt modelId='0' type='doc'/>"
        "<pt modelId='1'><t><p><r><t>Plan</t></r></p></t></pt></ptLst>"
        "<cxnLst><cxn srcId='0' destId='1'/></cxnLst></dataModel>"
    )
    assert read("a.docx", zipped(parts)) == "[embedded object, not read]\n[diagram]\n- Plan\n10^6"


def test_a_style_based_on_itself_and_a_field_never_closed_lose_nothing(text):
    body = p("<w:r><w:fldChar w:fldCharType='begin'/></w:r>", r("kept"), properties=styled("A"))
    assert text(body, styles=style("A", "<w:basedOn w:val='A'/>")) == "kept"


def test_a_part_with_too_many_elements_is_refused(refusal, zipped, shrink):
    shrink("office.package.MAX_ELEMENTS", 20)
    assert "too complex" in refusal("a.docx", zipped(package(p(r("x")) * 20)))


WHITE, NAVY = "<w:color w:val='FFFFFF'/>", "<w:shd w:val='clear' w:fill='000080'/>"


def test_text_that_is_white_on_no_shading_or_tiny_is_hidden(text):
    runs = r("a "), r("b", WHITE), r(" c ", "<w:sz w:val='4'/>"), r("d", "<w:sz w:val='2'/>")
    body = p(*runs) + p(r("e "), r("f", "<w:color w:val='auto'/>"), properties=styled("Blank"))
    styles = style("Blank", f"<w:rPr>{WHITE}</w:rPr>")
    assert text(body, styles=styles) == "a [hidden: b] c [hidden: d]\n[hidden: e] f"


@pytest.mark.parametrize(
    "body",
    [
        p(r("a", WHITE + NAVY)),
        p(r("a", f"{WHITE}<w:highlight w:val='black'/>")),
        p(r("a", WHITE), properties=NAVY),
        p(r("a", WHITE), properties=styled("Dark")),
        f"<w:tbl><w:tr><w:tc><w:tcPr>{NAVY}</w:tcPr>{p(r('a', WHITE))}</w:tc></w:tr></w:tbl>",
        f"<w:tbl><w:tblPr><w:tblStyle w:val='Dark'/></w:tblPr>{row(r('a', WHITE))}</w:tbl>",
        p("<w:r><w:drawing><w:anchor><w:wrapNone/></w:anchor></w:drawing></w:r>", r("a", WHITE)),
    ],
)
def test_white_text_on_shading_or_over_a_shape_is_shown(text, body):
    assert text(body, styles=style("Dark", f"<w:pPr>{NAVY}</w:pPr>")) == "a"


@pytest.fixture
def pictured(picture):
    def pictured(description):
        document = docx.Document()
        document.sections[0].header.paragraphs[0].text = "Acme"
        document.add_picture(BytesIO(picture))._inline.docPr.set("descr", description)
        document.save(saved := BytesIO())
        return word.read(saved.getvalue(), "docx").strip()

    return pictured


@pytest.mark.parametrize(
    "description",
    [
        "",
        "Picture 1",
        "图片 2",
        "C:/My scans/page 1.JPG",
        "A page Description automatically generated",
    ],
)
def test_a_header_and_a_pictures_name_do_not_keep_a_scan_from_ocr(pictured, description):
    with pytest.raises(refusals.Refusal, match="scanned"):
        pictured(description)


def test_a_picture_that_is_described_is_text(pictured):
    assert pictured("Sales rose 4%") == "[header: Acme]\n[image: Sales rose 4%]"
