from io import BytesIO
from zipfile import ZipFile

STYLES = """
<style name="gone"><table-properties display="false"/></style>
<style name="struck"><text-properties text-line-through-type="single"/></style>
<style name="heir" parent-style-name="struck"/>
<style name="raised"><text-properties text-position="super 58%"/></style>"""


def ods(*cells, columns="", row="", table=""):
    with ZipFile(saved := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"""<document-content><automatic-styles>{STYLES}</automatic-styles><body><spreadsheet>
            <table name="S" {table}>{columns}<table-row {row}>{"".join(cells)}</table-row>
            <table-row number-rows-repeated="1048575"><table-cell number-columns-repeated="1024"/>
            </table-row></table></spreadsheet></body></document-content>""",
        )
    return saved.getvalue()


def cell(text, attributes=""):
    return f"<table-cell {attributes}><p>{text}</p></table-cell>"


def test_cells_read_as_shown_with_iso_dates_and_marks(read):
    content = ods(
        cell("12 kg", 'value="12" number-columns-repeated="2"'),
        cell("05/03/24", 'date-value="2024-03-05"'),
        cell("9", 'style-name="heir"'),
        cell('<span style-name="struck">12</span>10<span style-name="raised">6</span>'),
        cell("24", 'value="24" formula="of:=SUM([$S.A1:.B1];0)"'),
    )
    assert read("a.ods", content) == (
        "[sheet S]\n12 kg | 12 kg | 2024-03-05 | ~~9~~ | ~~12~~10^6 | 24 [=SUM(S!A1:B1,0)]"
    )


def test_a_placeholder_is_computed_and_keeps_its_unit(read):
    content = ods(cell("4", 'value="4"'), cell("0.0 kg", 'value="0" formula="of:=[.A1]*2"'))
    assert read("a.ods", content) == "[sheet S]\n4 | 8.0 kg [=A1*2]"


def test_what_is_hidden_is_marked_and_a_comment_is_no_part_of_its_cell(read):
    content = ods(
        "<table-cell><annotation><creator>Sales</creator><p>5</p></annotation><p>4</p></table-cell>",
        columns='<table-column visibility="collapse"/>',
        row='visibility="filter"',
        table='style-name="gone"',
    )
    assert read("a.ods", content) == (
        "[sheet S]\n[hidden sheet]\n4 [hidden column] [hidden row]\n\n[comment on A1 by Sales: 5]"
    )


def test_a_cell_repeated_without_end_is_refused_at_once(refusal):
    content = ods(cell("x", 'number-columns-repeated="9999"'), row='number-rows-repeated="999999"')
    assert "filled cells" in refusal("a.ods", content)
