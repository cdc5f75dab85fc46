import pytest

PREFIXES = ("office", "text", "style", "table", "draw", "form", "field", "dc")
NAMESPACES = " ".join(f"xmlns:{prefix}='urn:{prefix}'" for prefix in PREFIXES)


@pytest.fixture
def text(read, zipped):
    def text(body, styles="", page="", **more):
        content = f"<office:body><office:text>{body}</office:text></office:body>"
        named = (
            f"<office:styles>{styles}</office:styles><office:master-styles>"
            f"<style:master-page>{page}</style:master-page></office:master-styles>"
        )
        parts = {"mimetype": "application/vnd.oasis.opendocument.text"} | {
            f"{name}.xml": f"<office:document {NAMESPACES}>{xml}</office:document>"
            for name, xml in (("content", content), ("styles", named))
        }
        return read("a.odt", zipped(parts | more))

    return text


def p(text):
    return f"<text:p>{text}</text:p>"


def style(name, properties, parent=""):
    return (
        f"<style:style style:name='{name}' style:family='text' style:parent-style-name='{parent}'>"
        f"<style:text-properties {properties}/></style:style>"
    )


def span(name, text):
    return f"<text:span text:style-name='{name}'>{text}</text:span>"


def test_a_tracked_deletion_is_left_out_wherever_it_is_kept(text):
    changes = (
        "<text:tracked-changes><text:changed-region text:id='d'>"
        f"<text:deletion>{p('400')}</text:deletion></text:changed-region></text:tracked-changes>"
    )
    left = "<text:change-start text:change-id='d'/>500<text:change-end text:change-id='d'/>"
    assert text(changes + p(f"Fee {left}750")) == "Fee 750"


def test_struck_hidden_raised_and_symbol_text_is_read_through_its_styles(text):
    styles = (
        style("Old", "style:text-line-through-style='solid'")
        + style("Older", "", parent="Old")
        + style("Up", "style:text-position='33% 58%'")
        + style("Flat", "style:text-position='0% 100%'")
        + style("Off", "text:display='none'")
        + style("Greek", "style:font-name='Symbol'")
    )
    body = p(f"{span('Older', 12)}15 1{span('Flat', 0)}{span('Up', 6)} {span('Greek', 'm')}g")
    body += p(span("Off", "cost")) + f"<text:section text:display='none'>{p(9)}</text:section>"
    assert text(body, styles) == "~~12~~15 10^6 µg\n[hidden: cost]\n[hidden: 9]"


INKS = (
    style("White", "style:color='#ffffff'")
    + style("Automatic", "style:use-window-font-color='true'", parent="White")
    + style("Banner", "style:background-color='#000080'", parent="White")
    + style("Tiny", "style:font-size='0.5pt'")
    + "<style:style style:name='Dark' style:family='table-cell'>"
    "<style:table-cell-properties style:background-color='#000080'/></style:style>"
)


def test_text_that_is_white_on_no_shading_or_tiny_is_hidden(text):
    white = span("White", f"a<text:s/>b {span('Automatic', 'c')} d")
    body = p(f"{white} {span('Banner', 'e')} {span('Tiny', 'f')}")
    assert text(body, INKS) == "[hidden: a b] c [hidden: d] e [hidden: f]"


def test_white_text_is_shown_in_a_shaded_cell_and_on_a_coloured_page(text):
    white = p(span("White", "a"))
    cell = f"<table:table-cell table:style-name='{{}}'>{white}</table:table-cell>"
    row = f"<table:table-row>{cell.format('Dark')}{cell.format('')}</table:table-row>"
    assert text(f"<table:table>{row}</table:table>", INKS) == "a | [hidden: a]"
    page = "<style:page-layout-properties style:background-color='#101040'/>"
    assert text(white, INKS + page) == "a"


def test_controls_and_fields_give_their_values(text):
    controls = (
        "<office:forms><form:form><form:text form:id='a' form:current-value='Yard'/>"
        "<form:checkbox form:id='b' form:label='Fire' form:current-state='checked'/>"
        "<form:listbox form:id='c'><form:option form:label='Low' form:selected='true'/>"
        "<form:option form:label='High' form:current-selected='true'/></form:listbox>"
        "</form:form></office:forms>"
    )
    shapes = "".join(f"<draw:control draw:control='{id}'/>" for id in "abc")
    fields = (
        "<field:fieldmark field:type='field.FORMCHECKBOX'/>Flood"
        "<text:placeholder>Date</text:placeholder>"
    )
    assert text(controls + p(f"Site{shapes}{fields}")) == (
        "Site Yard [x] Fire High [ ] Flood [not filled in: Date]"
    )


def test_notes_comments_text_boxes_headers_and_footers_are_marked(text):
    body = p(
        f"<office:annotation office:name='c'><dc:creator>Legal</dc:creator>{p('Wrong')}"
        "</office:annotation>12<office:annotation-end office:name='c'/>"
        f"<draw:frame><draw:text-box>{p('Box')}</draw:text-box></draw:frame>"
        "<text:note><text:note-citation>1</text:note-citation>"
        f"<text:note-body>{p('Net')}</text:note-body></text:note>"
    )
    page = f"<style:header>{p('Top')}</style:header><style:footer>{p('Bottom')}</style:footer>"
    assert text(body, page=page).splitlines() == [
        "[header: Top]",
        "12 [comment by Legal: Wrong] [^1]",
        "[text box: Box]",
        "[^1]: Net",
        "[footer: Bottom]",
    ]


def test_lists_and_headings_are_numbered_as_displayed(text):
    styles = (
        "<text:outline-style><text:outline-level-style text:level='1' style:num-prefix='第' "
        "style:num-format='一, 二, 三, ...' style:num-suffix='章'/></text:outline-style>"
        "<text:list-style style:name='L'>"
        "<text:list-level-style-number text:level='1' style:num-format='I'/>"
        "<text:list-level-style-number text:level='2' style:num-format='a' "
        "text:display-levels='2' style:num-suffix=')'/></text:list-style>"
    )

    def items(content, attributes="text:style-name='L'"):
        return f"<text:list {attributes}><text:list-item>{content}</text:list-item></text:list>"

    body = "<text:h text:outline-level='1'>总则</text:h>" + items(p("x") + items(p("y"), ""))
    body += items(p("on"), "text:style-name='L' text:continue-numbering='true'") + items(p("anew"))
    assert text(body, styles) == "# 第一章 总则\nI x\n  I.a) y\nII on\nI anew"


def test_covered_and_repeated_cells_keep_the_others_in_their_columns(text):
    cell = f"<table:table-cell>{p(1)}</table:table-cell>"
    repeated = cell.replace(">", " table:number-columns-repeated='3'>", 1)
    rows = (repeated, f"{cell}<table:covered-table-cell/>{cell}")
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    assert text(f"<table:table>{body}</table:table>") == "1 | 1 | 1\n1 | | 1"


def test_an_equation_is_read_from_its_own_part(text):
    math = {"Math/content.xml": "<math><msup><mn>10</mn><mn>6</mn></msup></math>"}
    assert text(p("<draw:frame><draw:object href='./Math'/></draw:frame>"), **math) == "10^6"
