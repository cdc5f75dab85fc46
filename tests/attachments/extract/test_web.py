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


@pytest.mark.parametrize(
    "page",
    [
        "<div style='display: flex'><span>12</span><span>34</span></div>",
        "<style>p {display: inline-grid}</style><p>12<b>34</b>",
        "<style>b {display: inline-block}</style><b>12</b><b>34</b>",
        "<b style='display: table-cell'>12</b><b style='display: table-cell'>34</b>",
        "12<b style='float: right'>34</b>",
        "12<b style='position: absolute; left: 90px'>34</b>",
        "<b style='margin-right: 1em'>12</b>34",
        "12<b style='padding: 0 0 0 8px'>34</b>",
    ],
)
def test_boxes_that_only_css_parts_do_not_fuse(read, page):
    assert read("a.html", page) == "12 34"


def test_a_drop_capital_an_exponent_and_plain_spans_stay_joined(read):
    page = """<b style="float: left">T</b>he 10<sup style="display: inline-block">6</sup>
        <b style="padding: 9px 1px">1</b><b>2</b>"""
    assert read("a.html", page) == "The 10^6 12"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("a <b style='color: #FFF'>b</b>", "a [hidden: b]"),
        ("<body bgcolor=white>a <font color=white>b</font>", "a [hidden: b]"),
        ("<style>p {color: rgb(255, 255, 255)}</style><p>a <a href=x>b</a>", "[hidden: a] b"),
        ("a <b style='font-size: 1px'>b</b> <b style='font-size: 80%'>c</b>", "a [hidden: b] c"),
        ("<p style='font-size: 0'>a <b style='font-size: 9pt'>b</b>", "[hidden: a] b"),
        ("a <b style='opacity: 0'>b</b>", "a [hidden: b]"),
        ("<style>div {background: navy}</style><div><b style='color: white'>a</b></div>", "a"),
        ("<table><tr bgcolor=navy><td style='color: white'>a<td>b</table>", "a | b"),
        ("<link rel=stylesheet href=dark.css><b style='color: white'>a</b>", "a"),
        ("<style>@media (prefers-color-scheme: dark) {p {color: white}}</style><p>a", "a"),
    ],
)
def test_text_that_is_white_on_nothing_or_tiny_is_hidden(read, page, text):
    assert read("a.html", page) == text


def test_text_that_a_style_sheet_generates_is_read(read):
    page = r"""<style>.loss::before {content: "\2212" attr(data-unit)} b:after {content: "\f00c"}
        h1::before {content: counter(part) ". "}</style>
        <h1>Result</h1><b class=loss data-unit=$>40</b>"""
    assert read("a.html", page) == "# [automatic number]. Result\n−$40"
