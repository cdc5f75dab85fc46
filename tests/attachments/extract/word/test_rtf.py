import pytest

from surefoot.attachments.extract import refusals

FONTS = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset134 SimSun;}}"
LISTS = (
    r"{\*\listtable{\list{\listlevel\levelnfc39\levelstartat2"
    r"{\leveltext\'03\u31532?\'00\u26465?;}}\listid7}}"
    r"{\*\listoverridetable{\listoverride\listid7\ls1}}"
)


@pytest.fixture
def text(read):
    return lambda body: read("a.rtf", rf"{{\rtf1\ansi\deff0{FONTS}{body}}}")


def test_tracked_changes_read_as_if_accepted(text):
    body = r"Fee {\deleted 500{\footnote\plain old}\par}{\revised 750}{\mvf moved}\par"
    assert text(body) == "Fee 750"


def test_struck_hidden_and_raised_text_is_marked(text):
    body = r"\strike 12\strike0 15 {\v cost} 10{\super 6} 2{\up6 3} 101\sub 2\nosupersub"
    assert text(body) == "~~12~~15 [hidden: cost] 10^6 2^3 101_2"


COLOURS = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"


def test_text_that_is_white_on_no_shading_or_tiny_is_hidden(text):
    body = r"\cbpat2 a\par\pard b {\cf1\highlight1 c\tab d} {\fs4 e} {\fs2 f} \cf1 g\plain  h"
    assert text(COLOURS + body) == "a\nb [hidden: c d] e [hidden: f] [hidden: g] h"


@pytest.mark.parametrize(
    "body",
    [
        r"\cf2 a",
        r"\cf1\highlight2 a",
        r"\cf1\outl a",
        r"\cbpat2\cf1 a",
        r"\trowd\clcbpat2\cellx90\intbl\cf1 a\cell\row",
        r"{\*\background{\shp}}\cf1 a",
        r"{\cf1 a}{\shp{\*\shpinst\shpwr3}}",
    ],
)
def test_white_text_on_shading_or_over_a_shape_is_shown(text, body):
    assert text(COLOURS + body) == "a"


def test_white_text_in_a_text_box_is_shown(text):
    assert text(COLOURS + r"{\shp{\*\shpinst{\shptxt\cf1 a\par}}}") == "[text box: a]"


def test_symbols_and_hyphens_read_as_they_are_drawn(text):
    field = r'{\field{\*\fldinst SYMBOL 163 \\f "Symbol"}{\fldrslt\f1}}'
    assert text(r"5 {\f1 m}g {\f1\u-3919\'b1}\_18 pa\-per " + field) == "5 µg ±-18 paper ≤"


def test_text_is_decoded_by_its_font_or_as_unicode(text):
    body = r"caf\'e9 {\f2\'b8\'b6\'81@} {\uc2\u20184\'b8\'b6}\u-10176?\u-9216?\{x\}"
    assert text(body) == "café 付丂 付𠀀{x}"


def test_form_fields_give_their_values(text):
    def field(code, data, result=""):
        return rf"{{\field{{\*\fldinst {code}{{\*\formfield{{{data}}}}}}}{{\fldrslt {result}}}}}"

    body = "Site" + field("FORMTEXT", r"\fftype0", "Yard")
    body += "Fire" + field("FORMCHECKBOX", r"\fftype1\ffres25\ffdefres1")
    body += "Risk" + field("FORMDROPDOWN", r"\fftype2\ffres1{\*\ffl Low}{\*\ffl High}")
    body += "Flood" + field("FORMCHECKBOX", "")
    assert text(body) == "Site Yard Fire [x] Risk High Flood [check box, state not saved]"


def test_notes_comments_text_boxes_headers_and_footers_are_marked(text):
    body = (
        r"{\header Top\par}{\footer Page \chpgn\par}12{\super\chftn{\footnote\chftn Net}}"
        r"{\*\atnauthor Legal}\chatn{\*\annotation{\*\atnref 1}Wrong}"
        r"{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt Box\par}}{\shprslt Box}}\par"
    )
    assert text(body).splitlines() == [
        "[header: Top]",
        "12[^1] [comment by Legal: Wrong]",
        "[text box: Box]",
        "[^1]: Net",
        "[footer: Page #]",
    ]


def test_numbers_are_as_the_writer_spelled_them_or_else_counted(text):
    body = r"\ls1 a\par b\par{\listtext (iv)\tab}c\par\pard{\pntext\f1\'b7\tab}d\par"
    assert text(LISTS + body) == "第二条 a\n第三条 b\n(iv) c\n- d"


def test_a_merged_cell_keeps_the_others_in_their_columns(text):
    body = (
        r"\trowd\cellx900\cellx1800\cellx2700\intbl a\cell b\par b\cell c\cell\row"
        r"\trowd\cellx1800\cellx2700\intbl d\cell e\cell\row\pard End"
    )
    assert text(body) == "a | b b | c\nd | | e\nEnd"


def test_an_equation_keeps_its_numbers_apart(text):
    body = r"{\mmath{\*\moMath{\msSup{\me{\mr 10}}{\msup{\mr 6}}}}{\mmathPict{\pict 00}}}"
    assert text(body) == "10^6"


def test_a_file_that_holds_only_a_picture_is_refused(refusal):
    assert refusal("a.rtf", r"{\rtf1{\*\shppict{\pict\bin2 }}}}\par}") == refusals.PICTURES_INSIDE


def test_a_file_that_is_cut_short_says_so(read, refusal):
    assert read("a.rtf", r"{\rtf1 Fee 7") == "Fee 7\n[missing end of the file, not read]"
    assert refusal("a.rtf", r"{\rtf1{\fonttbl Fee 750}") == refusals.DAMAGED
