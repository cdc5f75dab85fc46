import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from surefoot.text.text_file import TextFile, Unencodable

PIECES = [b"\n", b"\r\n", b"\r", b"a", b"\\", b"\x81", b"\xe9", b"\xb0\xa1", b"\xed\x40", b"\xff"]
BYTES = st.lists(st.sampled_from([*PIECES, "龙é".encode()]), max_size=25).map(b"".join)
GUESSES = st.sampled_from([None, "utf-8", "gbk", "gb18030", "big5hkscs", "cp932", "cp1252"])


@given(BYTES, BYTES, GUESSES)
def test_an_edit_touches_no_other_byte_whatever_the_guess(before, after, guess):
    file = TextFile.of(before + b" 1234 " + after, guess)
    assume(file and "1234" in file.plain)
    start = file.plain.index("1234")
    assert file.replaced(start, start + 4, "56") == before + b" 56 " + after


@given(BYTES, GUESSES)
def test_a_file_written_back_as_it_was_read_is_the_same(content, guess):
    assume(file := TextFile.of(content, guess))
    assert file.rewritten(file.text) == file.rewritten(file.plain) == content


@pytest.mark.parametrize(
    ("content", "text", "wanted"),
    [
        (b"a\r\nb\n\r\nc\n\nd", "A\nb\n\nC\n\nd\ne\n", b"A\r\nb\n\r\nC\n\nd\ne\n"),
        (b"a\r\nb\r\nc\nd\n", "new\na\nd\n", b"new\r\na\r\nd\n"),
        (b"a\rb\r", "x\ny\nz\n", b"x\ry\rz\r"),
        (b"a\nb\n", "a\r\nc\r\n", b"a\nc\n"),
        (b"one line", "a\r\nb\n", b"a\r\nb\n"),
        (b"\xef\xbb\xbfa\r\n", "\ufeffb\n", b"\xef\xbb\xbfb\r\n"),
        (b"# coding: latin-1\n", "# coding: latin-1\né\n", b"# coding: latin-1\n\xe9\n"),
    ],
)
def test_a_rewrite_takes_the_files_own_form(content, text, wanted):
    assert TextFile.of(content).rewritten(text) == wanted


@pytest.mark.parametrize(
    ("content", "text", "said"),
    [
        ("Grüße aus Köln".encode("latin-1"), "5 €", "U\\+20AC"),
        ("これは日本語のファイルです。".encode("shift_jis"), "¥5", "U\\+00A5"),
        ("这份文件是用旧的编码保存的。".encode("gbk"), "😀", "U\\+1F600"),
        (b"a", "\ud800", "U\\+D800"),
        ("一个坏字节".encode() + b"\xff", "两个坏字节\ufffd", "would erase it"),
        (b"# coding: latin-1\n\xe9", "# coding: utf-8\né", "would declare utf-8"),
    ],
)
def test_no_character_is_replaced_by_another(content, text, said):
    with pytest.raises(Unencodable, match=said):
        TextFile.of(content).rewritten(text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("señor año\n", "latin-1"), ("25°C and 5µm\n", "latin-1"), ("你好，世界\n", "big5")],
)
def test_a_few_words_are_read_in_their_own_script(text, encoding):
    assert TextFile.of(text.encode(encoding)).text == text


def test_a_page_that_was_only_ascii_takes_the_encoding_that_it_now_declares():
    page = '<meta charset="utf-8">café'
    assert TextFile.of(b'<meta charset="iso-8859-1">').rewritten(page) == page.encode()
