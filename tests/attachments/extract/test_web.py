import pytest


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
        "[hidden: secret]",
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


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<del>500</del><ins>750</ins>", "~~500~~750"),
        ("<b style='TEXT-DECORATION: underline line-through'>5<i>0</i></b>75", "~~50~~75"),
        (
            "<style>p > .was {text-decoration-line: line-through}</style><p><b class=was>5</b>7",
            "~~5~~7",
        ),
        ("<s><p>one<p>two</p></s>", "~~one~~\n~~two~~"),
        ("<b>10<sup>-3</sup></b>5 H<sub>2</sub>O 101<sub>2</sub>", "10^(-3)5 H2O 101_2"),
        ("<style>sup {vertical-align: baseline}</style>10<sup>6</sup>", "10^6"),
        ("10<span style='position: relative; top: -.5em'>6</span>", "10^6"),
        ("$19<span style='vertical-align: top'>99</span>", "$19^99"),
        (
            "5 <font face=Symbol>m</font>g <b style='font-family:Wingdings'>&uuml;</b> &#8209;18",
            "5 µg ✓ -18",
        ),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 1/2"),
        ("<svg><text>Q1</text><text>40</text></svg>", "[image: Q1 40]"),
        ("<ruby>漢<rt>kan</rt></ruby>字", "漢字"),
    ],
)
def test_struck_raised_and_symbol_text_is_read_from_tags_and_from_css(read, page, text):
    assert read("a.html", page) == text


def test_text_is_hidden_as_the_cascade_decides_on_a_wide_screen(read):
    page = """<style>.off {display: none} #on {display: block} .all {display: none !important}
        @media print { p {display: none} } p::after {display: none} p:unheard-of {display: none}
        @media (min-width: 600px) { .wide {display: block} }</style>
        <p class=off>a<p class=off id=on>b<p class=all style="display: block">c
        <p class="off wide">d<table><tr><td>1<td>2<tr hidden><td>3<td>4</table>"""
    assert read("a.html", page).splitlines() == [
        "[hidden: a]",
        "b",
        "[hidden: c]",
        "d",
        "1 | 2",
        "[hidden: 3] | [hidden: 4]",
    ]


def test_a_form_gives_its_values_beside_their_labels(read):
    page = """<p>Site<input value="Yard"><input type=hidden value=token>
        <p><input type=radio>Yes<input type=radio checked>No
        <p>Risk<select><option>Low<option selected>High</select>
        <p>Size<select><option>S<option>M</select>
        <p>Fee<input placeholder="0.00"><p>Note<textarea>Roof\nleaks</textarea>"""
    assert read("a.html", page).splitlines() == [
        "Site Yard",
        "[ ] Yes [x] No",
        "Risk High",
        "Size S",
        "Fee [not filled in: 0.00]",
        "Note Roof leaks",
    ]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<ol type=a start=26><li>x<li>y</ol>", "z. x\naa. y"),
        ("<ol type=I><li>x<li value=9>y<li>z</ol>", "I. x\nIX. y\nX. z"),
        ("<ol reversed><li>x<li>y</ol>", "2. x\n1. y"),
        ("<ol start=0><li>x<li hidden>y<li>z</ol>", "0. x\n  [hidden: y]\n1. z"),
        ("<ul style='list-style: cjk-ideographic inside'><li>x</ul>", "一、 x"),
        ("<ol style='list-style-type: none'><li>(a) x</ol>", "- (a) x"),
    ],
)
def test_a_list_is_numbered_as_displayed(read, page, text):
    assert read("a.html", page) == text
