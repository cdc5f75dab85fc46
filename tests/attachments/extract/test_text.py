import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.attachments.extract import formats
from surefoot.attachments.extract.limits import MAX_CHARS
from surefoot.attachments.extract.reading import extract
from surefoot.attachments.extract.refusals import Refusal
from surefoot.attachments.extract.text import table, tidy

WORDS = [
    *[("单位", "單位"), ("目前", "目前"), ("违约", "違約"), ("单价", "單價"), ("测试", "測試")],
    *[
        ("备注", "備註"),
        ("香蕉", "香蕉"),
        ("采购", "採購"),
        ("人", "人"),
        ("否", "否"),
        ("营", "營"),
        ("女", "女"),
        ("谢谢", "謝謝"),
        ("没", "沒"),
    ],
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("你好", "gbk"),
        ("姓名,年龄\n张三,28", "gbk"),
        ("會議改到週五下午三點。", "big5"),
        ("姓名,年齡\n張三,28", "big5"),
        ("会議は金曜日です。", "shift_jis"),
        ("café", "cp1252"),
        ("It’s £20 in São Paulo", "cp1252"),
        ("你好", "utf-8-sig"),
        ("你好", "utf-16"),
        ("BMI,年龄", "utf-8"),
        ("5 °C, ü, à Łódź, да", "utf-8"),
    ],
)
def test_a_short_file_reads_the_same_in_any_usual_encoding(read, text, encoding):
    assert read("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [(["是", "否"], "gbk"), (["北京"], "gbk"), (["男", "女"], "big5"), (["合計"], "big5")],
)
@pytest.mark.parametrize("first_row", [0, 5000])
def test_a_table_with_few_chinese_words_is_read_however_often_or_late_they_come(
    read, words, encoding, first_row
):
    cells = ["abc"] * first_row + words * 200
    text = "\n".join(f"{row},{cell},{row * 7}" for row, cell in enumerate(cells))
    assert read("a.txt", text.encode(encoding)) == text


def test_an_encoding_that_cannot_be_told_from_another_is_marked_as_a_guess(read):
    assert read("a.csv", "測試,部門\n1,2".encode("big5")).startswith("[encoding guessed (")


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
def test_a_few_chinese_words_are_read_right_or_marked_as_a_guess(encoding, words):
    text = ",".join(word[encoding == "big5"] for word in words)
    read = formats.read(".txt", text.encode(encoding))
    assert read == text or read.startswith("[encoding guessed (")


async def test_a_files_name_may_state_its_encoding():
    assert "name.big5.csv" in await extract("a.csv", "單價,12".encode("big5"))
    assert await extract("a.BIG5.csv", "單價,12".encode("big5")) == "單價 | 12"
    assert await extract("a.cp1251.txt", "цена".encode("cp1251")) == "цена"


def test_a_file_cut_in_the_middle_of_a_character_is_still_read(read):
    assert read("a.txt", "会议改到周五".encode()[:-1]) == "会议改到周\ufffd"


def test_prose_loses_its_padding_and_keeps_its_indentation(read):
    padded = "| a      | b   |  \r\n|--------|-------|\r\n\r\n\r\n\r\n- x\r    - y"
    assert read("a.md", padded) == "| a | b |\n|---|---|\n\n- x\n    - y"


@pytest.mark.parametrize("name", ["a.py", "a.yaml", "Makefile"])
def test_code_keeps_its_spacing(read, name):
    assert read(name, 'if x:\n\ty = "a   b"\n') == 'if x:\n\ty = "a   b"'


def test_embedded_pictures_and_terminal_colours_are_dropped(read):
    assert read("a.md", f"![logo](data:image/png;base64,{'QUJD' * 99})") == "![logo](data:)"
    assert read("a.log", "\x1b[31merror\x1b[0m: the disk is full") == "error: the disk is full"


def test_a_file_of_blanks_is_empty(refusal):
    assert "is empty" in refusal("a.txt", "\ufeff \r\n\t\n")


def test_text_past_the_limit_is_refused_and_not_cut():
    with pytest.raises(Refusal, match="20,000,000 characters"):
        tidy("x" * (MAX_CHARS + 1))


def test_an_endless_table_is_refused_at_the_limit():
    with pytest.raises(Refusal, match="20,000,000 characters"):
        table(iter(lambda: [(0, "x" * 30_000)], None))


def test_a_table_whose_gaps_pass_the_limit_is_refused():
    with pytest.raises(Refusal, match="20,000,000 characters"):
        table([(column, "x")] for column in range(16_000))


@given(st.lists(st.dictionaries(st.integers(0, 4), st.text("a| \\", max_size=4))))
def test_every_cell_of_a_table_stays_in_its_column(rows):
    rows = [{at: " ".join(c.split()) for at, c in row.items() if c.strip()} for row in rows]
    columns = sorted({at for row in rows for at in row})
    lines = table(sorted(row.items()) for row in rows).splitlines()
    for row, line in zip(filter(None, rows), lines, strict=True):
        cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\S)\|", line)]
        assert {at: cell for at, cell in zip(columns, cells, strict=False) if cell} == row


@given(st.text())
def test_tidy_text_has_no_nuls_and_no_runs_of_blank_lines(text):
    tidied = tidy(f"a{text}z")
    assert not any(waste in tidied for waste in ("\0", "\r", " \n", "\n\n\n"))
