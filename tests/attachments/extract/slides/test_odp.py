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
