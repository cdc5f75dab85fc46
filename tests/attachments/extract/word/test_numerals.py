import pytest

from surefoot.attachments.extract.office import numerals, symbols


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("chineseCountingThousand", {10: "十", 12: "十二", 20: "二十", 110: "一百一十"}),
        ("chineseCountingThousand", {101: "一百零一", 1001: "一千零一", 1010: "一千零一十"}),
        ("chineseCounting", {21: "二十一", 100: "一〇〇"}),
        ("chineseLegalSimplified", {1: "壹", 12: "壹拾贰", 203: "贰佰零叁"}),
        ("japaneseCounting", {1: "一", 11: "十一", 110: "百十"}),
        ("ideographZodiacTraditional", {1: "甲子", 11: "甲戌", 60: "癸亥"}),
        ("decimalEnclosedCircle", {1: "①", 20: "⑳", 21: "21"}),
        ("upperRoman", {49: "XLIX", 1994: "MCMXCIV", 0: "0"}),
        ("lowerLetter", {26: "z", 28: "bb"}),
        ("lowerAlpha", {26: "z", 28: "ab"}),
        ("ordinal", {1: "1st", 12: "12th", 23: "23rd", 111: "111th"}),
        ("cardinalText", {21: "Twenty-one", 105: "One hundred five"}),
        ("ordinalText", {12: "Twelfth", 20: "Twentieth", 21: "Twenty-first", 7: "Seventh"}),
        ("hebrew1", {11: "יא", 15: "טו"}),
        ("aiueo", {1: "ｱ", 44: "ﾜ", 46: "ﾝ"}),
        ("unheardOf", {7: "7"}),
    ],
)
def test_a_number_is_written_in_its_format(name, written):
    assert {number: numerals.written(number, name) for number in written} == written


def test_the_codes_of_doc_and_rtf_name_known_formats():
    assert set(numerals.CODES.values()) - set(numerals.FORMATS) == {"bullet", "none"}
    assert [numerals.CODES[code] for code in (23, 39, 59)] == [
        "bullet",
        "chineseCountingThousand",
        "russianUpper",
    ]


def test_a_symbol_font_has_a_place_for_every_code():
    assert {len(glyphs) for glyphs in symbols.GLYPHS.values()} == {0x100 - 0x20}
