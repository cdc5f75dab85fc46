def test_a_page_reads_as_a_browser_shows_it(read):
    page = """<!DOCTYPE html><title>Plan</title><style>p {}</style><script>track()</script>
        <h2>收入<b>增长</b></h2><!-- draft --><p hidden>secret</p>
        <p>See   <a href="/long/path">this</a>,<br> 10<sup>2</sup>
           <img src="data:image/png;base64,QUJD" alt="a chart">
        <ol start="3"><li>three<ul><li>inner</ul><li>four</ol><pre>if x:\n    y</pre>
        </body></html><p>footer"""
    assert read("a.html", page).splitlines() == [
        "Plan",
        "## 收入增长",
        "See this,",
        "10^2 [image: a chart]",
        "3. three",
        "  - inner",
        "4. four",
        "if x:",
        "    y",
        "footer",
    ]


def test_merged_cells_keep_the_others_in_their_columns(read):
    page = "<table><tr><td rowspan=2>a<td>b<td>c<tr><td>d<td>e<tr><td colspan=2>f<td>g</table>"
    assert read("a.html", page) == "a | b | c\n| d | e\nf | | g"


def test_a_layout_table_is_not_flattened(read):
    page = "<table><tr><td><p>Dear Ann,<p>Your order:<table><tr><td>Tea<td>3</table></table>"
    assert read("a.html", page) == "Dear Ann,\nYour order:\nTea | 3"


def test_a_stale_charset_declaration_is_overruled(read):
    assert read("a.html", '<meta charset="gb2312"><p>会议改到周五') == "会议改到周五"


def test_a_page_that_only_a_script_would_fill_is_empty(refusal):
    assert "is empty" in refusal("a.html", "<div id=app></div><script>render()</script>")


def test_a_page_nested_past_the_parsers_limit_is_refused_and_not_cut(refusal):
    assert "too complex" in refusal("a.html", "<font>line<br>" * 3000)
