from io import BytesIO
from zipfile import ZipFile

STYLES = """
<style name="gone"><drawing-page-properties visibility="hidden"/></style>
<style name="raised"><text-properties text-position="33% 58%"/></style>
<list-style name="steps"><list-level-style-number level="1" num-format="a" num-suffix=")"/>
</list-style>"""


def odp(page, chart=""):
    with ZipFile(saved := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.presentation")
        archive.writestr(
            "content.xml",
            f"""<document-content><automatic-styles>{STYLES}</automatic-styles><body><presentation>
            <footer-decl name="f">Draft 3</footer-decl>{page}</presentation></body>
            </document-content>""",
        )
        archive.writestr("Object 1/content.xml", f"<c><body><chart>{chart}</chart></body></c>")
    return saved.getvalue()


def frame(content, top=0, role=""):
    place = f'x="1cm" y="{top}cm" width="9cm" height="1cm"'
    return f'<frame {place} class="{role}"><text-box>{content}</text-box></frame>'


def test_a_slide_reads_as_it_is_drawn_with_its_marks(read):
    step = '<list style-name="steps"><list-item><p>{}</p></list-item></list>'
    boxes = [
        frame(step.format("Fill") + step.format("Seal"), 5),
        frame('<p>10<span style-name="raised">6</span> litres</p>', 3),
        frame("<p>Terms</p>", 9, "title"),
        f"<notes>{frame('<p>Smile</p>', role='notes')}</notes>",
        "<annotation><creator>Legal</creator><p>June?</p></annotation>",
    ]
    page = f'<page style-name="gone" use-footer-name="f">{"".join(boxes)}</page>'
    assert read("a.odp", odp(page)).split("\n") == [
        *("[slide 1]", "[hidden slide]", "## Terms", "10^6 litres", "a) Fill", "b) Seal"),
        *("> Smile", "[comment by Legal: June?]", "[footer: Draft 3]"),
    ]


def test_a_chart_keeps_its_dates_and_its_gaps(read):
    row = '<table-row><table-cell value="{}"/><table-cell value="{}"/></table-row>'
    rows = row.format(45658, "NaN") + row.format(45689, 470)
    chart = f"<chart><title><p>Orders</p></title><date-scale/><table>{rows}</table></chart>"
    content = odp('<page><frame><object href="./Object 1"/></frame></page>', chart)
    assert read("a.odp", content) == "[slide 1]\n[chart: Orders]\n2025-01-01\n2025-02-01 | 470"


def scattered(read, kind, *series):
    """Each series is the letters of its values' column and of its domains'."""
    rows = [["", "P", "Q", "R", "S"], ["", 20, 1.5, 8, 9], ["", 40, 3, 7, 6]]
    cells = ("".join(f"<table-cell><p>{cell}</p></table-cell>" for cell in row) for row in rows)
    chart = "".join(f"<table-row>{row}</table-row>" for row in cells)
    cells_of = '"local-table.${0}$2:.${0}$3"'.format
    for values, *domains in series:
        chart += f'<series label-cell-address="local-table.${values}$1" '
        chart += f"values-cell-range-address={cells_of(values)}>"
        chart += "".join(f"<domain cell-range-address={cells_of(each)}/>" for each in domains)
        chart += "</series>"
    page = '<page><frame><object href="./Object 1"/></frame></page>'
    text = read("a.odp", odp(page, f'<chart class="chart:{kind}">{chart}</chart>'))
    return text.splitlines()[2:]


def test_a_scatter_chart_has_a_table_for_each_x_with_x_first(read):
    tables = ["x | P", "1.5 | 20", "3 | 40", "x | R", "9 | 8", "6 | 7"]
    assert scattered(read, "scatter", "BC", "DE") == tables
    assert scattered(read, "scatter", "CB", "D") == ["x | Q | R", "20 | 1.5 | 8", "40 | 3 | 7"]


def test_a_bubble_chart_gives_x_then_y_then_size(read):
    assert scattered(read, "bubble", "DCB") == ["x | R | R size", "20 | 1.5 | 8", "40 | 3 | 7"]
