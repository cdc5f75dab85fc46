import pytest

from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.text import page_text


def test_wrapped_lines_are_joined_and_a_heading_and_short_lines_are_not(lines):
    assert lines("""
        Deliveries
        The north depot shipped its crates to the
        Harbour Yard in March, and the rest left on
        12 April by the early ferry.
        Kind regards
        The office
    """) == [
        "Deliveries",
        "The north depot shipped its crates to the Harbour Yard in March, and the rest left on "
        "12 April by the early ferry.",
        "Kind regards",
        "The office",
    ]


def test_an_indent_starts_a_paragraph(lines):
    assert lines("""
        The bridge is closed for the whole of
        the spring, and so is the coast road.
           Ferries still run on every weekday.
    """)[1:] == ["Ferries still run on every weekday."]


def test_chinese_lines_are_joined_without_a_blank(lines):
    assert lines("""
        第一条 供货范围
        甲方应当在每年三月底之前向乙方交付全
        部木箱，并承担运输途中发生的一切费用
        和损失。
        第二条 付款方式
    """) == [
        "第一条 供货范围",
        "甲方应当在每年三月底之前向乙方交付全部木箱，并承担运输途中发生的一切费用和损失。",
        "第二条 付款方式",
    ]


@pytest.mark.parametrize("marks", [("•", "•", "•"), ("1.", "2.", "3."), ("(a)", "(b)", "(c)")])
@pytest.mark.parametrize("tab", [4, 14])
def test_a_list_is_no_table_and_each_item_has_its_line(lines, marks, tab):
    one, two, three = (mark.ljust(tab) for mark in marks)
    assert lines(f"""
        {one}count the crates that have come
        {" " * tab}in from the north depot
        {two}seal them
        {three}sign the form
    """) == [
        f"{marks[0]} count the crates that have come in from the north depot",
        f"{marks[1]} seal them",
        f"{marks[2]} sign the form",
    ]


@pytest.mark.parametrize(
    "marks", ["壹、 貳、 叁、", "甲. 乙. 丙.", "① ② ③", "(一) (二) (三)", "Ⅰ. Ⅱ. Ⅲ."]
)
def test_a_chinese_numbered_list_is_no_table(lines, marks):
    items = list(zip(marks.split(), ["总则", "付款方式", "违约责任"], strict=True))
    read = lines("\n".join(f"{mark}     {item}" for mark, item in items))
    assert [line.replace(" ", "") for line in read] == list(map("".join, items))


def test_blocks_side_by_side_are_parted_by_a_bar(lines):
    assert lines("""
        Bill to:
        Acme Ltd                Invoice no: 2041
        12 High Street          Date: 3 May 2024
                                Due: 2 June 2024
    """) == [
        "Bill to:",
        "Acme Ltd | Invoice no: 2041",
        "12 High Street | Date: 3 May 2024",
        "| Due: 2 June 2024",
    ]


@pytest.mark.parametrize(
    ("left", "right", "read"),
    [
        ("甲方：北方公司", "乙方：南方公司", ["甲方：北方公司 | 乙方：南方公司"]),
        ("Seller:", "Buyer:", ["Seller: | Buyer:"]),
        ("Total due", "1,200", ["Total due 1,200"]),
        ("Room 12", "400", ["Room 12 | 400"]),
        ("450", "300", ["450", "300"]),
    ],
)
def test_only_a_label_and_its_value_are_joined_across_a_wide_gap(lines, left, right, read):
    assert lines(f"{left}            {right}") == read


def test_a_forms_values_stay_beside_their_labels(lines):
    assert lines("""
        Site:         Harbour Yard      Date:    3 May
        Amount:       48250             Urgent:  [x]
        Reason:       the old crane has been
                      sold for scrap
    """) == [
        "Site: Harbour Yard | Date: 3 May",
        "Amount: 48250 | Urgent: [x]",
        "Reason: the old crane has been sold for scrap",
    ]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("HR-", "2041", "HR-2041"),
        ("non-", "EU", "non-EU"),
        ("10-", "20", "10-20"),
        ("fixed-", "term", "fixed-term"),
        ("re-", "sign", "re-sign"),
        ("long-", "lived", "long-lived"),
        ("sea-", "bed", "sea-bed"),
        ("short-", "and long-term", "short- and long-term"),
        ("permit-", "ted", "permitted"),
        ("informa-", "tion", "information"),
        ("con-", "tract", "contract"),
        ("ware-", "house", "warehouse"),  # The page has it whole elsewhere.
        ("har\xad", "bour", "harbour"),
    ],
)
def test_a_hyphen_stays_unless_the_word_is_plainly_broken(lines, end, start, joined):
    assert lines(f"The warehouse wrote about the {end}\n{start} last week.") == [
        f"The warehouse wrote about the {joined} last week."
    ]


def test_a_line_from_right_to_left_is_read_that_way_but_for_its_latin_words(lines):
    drawn = " ".join(["היום", "North", "Depot", "אל", "ארגזים", "410", "שלחנו"])
    assert lines(drawn) == [" ".join(["שלחנו", "410", "ארגזים", "אל", "North Depot", "היום"])]


def test_hebrew_words_in_an_english_line_are_read_from_the_right(lines):
    drawn = " ".join(["The sign says", "עולם", "שלום", "in blue"])
    assert lines(drawn) == [" ".join(["The sign says", "שלום", "עולם", "in blue"])]


def test_blank_words_are_nothing_and_a_word_without_a_size_is_still_read():
    assert page_text([]) == page_text([Word(" ", 0, 0, 5, 10)]) == ""
    assert page_text([Word("Speck", 7, 7, 7, 7)]) == "Speck"
