import pytest
from PIL import Image, ImageFilter

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.doubt import is_doubtful_text, is_doubtful_word
from surefoot.attachments.extract.ocr.models import Character
from surefoot.attachments.extract.ocr.read import read
from surefoot.attachments.marks import ILLEGIBLE

TEXT = "The depot shipped 1,410 crates.\n合同总价为人民币48,250.00元。"


def test_a_blurred_picture_is_read_with_a_warning_and_nothing_struck(written):
    text = read(written(TEXT).filter(ImageFilter.GaussianBlur(3)))
    assert text.startswith(marks.UNSURE_OCR) and "depot" in text and "~~" not in text


def test_a_tiny_picture_is_read_with_a_warning(written):
    assert read(written(TEXT).reduce(4)).startswith(marks.UNSURE_OCR)


def test_a_noisy_picture_is_read_with_a_warning_and_no_stem_taken_for_a_rule(written, noisy):
    text = read(noisy(written(TEXT), 85))
    assert text.startswith(marks.UNSURE_OCR) and "The depot shipped 1,410 crates" in text


def test_an_ordinary_scan_has_no_warning(written, noisy, surely):
    scan = written(TEXT).rotate(1, Image.Resampling.BICUBIC, fillcolor="white")
    text = surely(noisy(scan.filter(ImageFilter.GaussianBlur(0.8)), 15))
    assert text.split() == TEXT.split()


@pytest.mark.parametrize("text", ["창고는 상자를 보냈습니다", "Склад отправил ящики в марте"])
def test_a_script_that_the_model_does_not_know_has_a_warning(written, text):
    assert read(written(text)).startswith(marks.UNSURE_OCR)


def test_text_that_was_not_read_leaves_a_mark_in_its_place(written):
    text = read(
        written("The crates were sent in March.\n창고는 상자를 보냈습니다\nThey came in May.")
    )
    assert text.index("March") < text.index(ILLEGIBLE) < text.index("May")


@pytest.mark.parametrize(
    ("word", "unsure", "is_doubtful"),
    [
        ("$4,287.50", "", False),
        ("$4,287.50", "8", True),
        ("$4,287.50", ".", True),
        ("$4,287.50", "$", True),
        ("$4.287.50", "", True),
        ("10.200.10.1", "", False),
        ("crates,", "c,", False),
        ("crates", "crates", True),
    ],
)
def test_one_unsure_character_puts_a_figure_in_doubt_but_not_a_word(word, unsure, is_doubtful):
    characters = [Character(each, 0, 0.5 if each in unsure else 1) for each in word]
    assert is_doubtful_word(characters) == is_doubtful


def test_many_doubtful_points_put_a_page_in_doubt_though_every_digit_is_sure():
    figure = [Character(each, 0, 0.5 if each == "." else 1) for each in "23.022"]
    assert is_doubtful_text([figure] * 20) and not is_doubtful_text([figure] * 2)
