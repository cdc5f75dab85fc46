import subprocess
import sys

import pytest
from PIL import Image, ImageFilter, ImageOps

from surefoot.attachments.extract.ocr.read import read

ENGLISH = "The depot shipped 1,410 crates.\nDue: $4,287.50 (-18.5%), €360, £12"
CHINESE = "第一条：木箱共计1,410个。\n温度为-18.5度，总价¥48,250.00元。"


def test_english_keeps_its_blanks_and_its_figures(written, surely):
    assert surely(written(ENGLISH)).split() == ENGLISH.split()


def test_chinese_is_read_with_no_blanks_added(written, surely):
    assert surely(written(CHINESE)).replace("\n", "") == CHINESE.replace("\n", "")


@pytest.mark.parametrize("degrees", [90, 180, 270, 4, -7, 183])
@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["english", "chinese"])
def test_a_turned_page_reads_like_an_upright_one(written, surely, text, degrees):
    turned = written(text).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor="white")
    assert "".join(surely(turned).split()) == "".join(text.split())


def test_the_strokes_of_heavy_chinese_are_not_rubbed_out_as_rules(written, surely):
    text = "男子夹克采用透气的抗水设计，垂坠式后身下摆"
    heavy = written(text).resize((1088, 132)).filter(ImageFilter.MinFilter(3)).reduce(3)
    assert surely(heavy) == text


def test_light_text_on_dark_is_read(written, surely):
    assert surely(ImageOps.invert(written(ENGLISH))).split() == ENGLISH.split()


def test_two_columns_are_read_one_after_the_other(sheet, surely):
    columns = [
        "The north depot had a quiet\nApril because the bridge is\nclosed until the repairs are\n"
        "done and the road is open to\nall of the heavy lorries again.",
        "The south depot asked for\nhelp from its insurer and was\ngiven a refund for the crates\n"
        "that were lost in the flood at\nthe end of the same month.",
    ]
    page = sheet(620, 160)
    for left, column in zip((20, 330), columns, strict=True):
        for at, line in enumerate(column.splitlines()):
            page.write(left, 35 + 25 * at, line, 18)
    assert surely(page.picture).split() == " ".join(columns).split()


def test_chinese_written_downwards_is_read_from_the_right(sheet, surely):
    page = sheet(130, 230)
    for left, column in ((75, "白雪却嫌春色晚"), (25, "故穿庭树作飞花")):
        for at, character in enumerate(column):
            page.write(left, 42 + 27 * at, character)
    assert surely(page.picture).replace("\n", "") == "白雪却嫌春色晚故穿庭树作飞花"


def test_a_line_on_the_seam_of_two_tiles_is_read_once(sheet, surely):
    page = sheet(220, 1400)
    page.write(10, 1288, "Total 4,107")
    assert surely(page.picture) == "Total 4,107"


def test_a_raised_digit_is_not_fused_into_a_figure(sheet, surely):
    page, left = sheet(520, 70), 20
    for text, is_raised in (("10", 0), ("6", 1), (" litres at $120", 0), ("1", 1), (" each", 0)):
        left = page.write(left, 48 - 11 * is_raised, text, 19 if is_raised else 30)
    assert surely(page.picture) == "10^6 litres at $120^1 each"


def test_a_struck_figure_is_not_fused_with_its_replacement(sheet, surely):
    page = sheet(360, 70)
    start = page.write(20, 48, "Price ", 30)
    end = page.write(start, 48, "500", 30)
    page.write(end, 48, "750 euros", 30)
    page.draw.line((start, 39, end, 39), "black", 2)
    assert surely(page.picture) == "Price ~~500~~750 euros"


def test_an_underline_neither_strikes_a_figure_nor_takes_its_comma(sheet, surely):
    page = sheet(300, 70)
    page.draw.line((20, 51, page.write(20, 48, "Total 12,480,300", 30), 51), "black", 2)
    assert surely(page.picture) == "Total 12,480,300"


def test_boxes_are_ticked_or_not(sheet, surely):
    page = sheet(360, 70)
    for left, label in ((20, "Approved"), (190, "Rejected")):
        page.draw.rectangle((left, 26, left + 20, 46), outline="black", width=2)
        page.write(left + 30, 45, label)
    page.draw.line((190, 26, 210, 46, 210, 26, 190, 46), "black", 2)
    assert surely(page.picture) == "[ ] Approved [x] Rejected"


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (3000, 2)])
def test_a_picture_of_nothing_has_no_text(noisy, size):
    assert read(noisy(Image.new("L", size, 230), 8)) == ""


def test_reading_prints_nothing_and_leaves_no_identifier_for_telemetry(written, tmp_path):
    written("Total 4,107").save(file := tmp_path / "total.png")
    (home := tmp_path / "home").mkdir()
    program = (
        "import sys, PIL.Image; from surefoot.attachments.extract.ocr.read import read;"
        "assert read(PIL.Image.open(sys.argv[1])).endswith('Total 4,107')"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, file], env={"HOME": home}, cwd=home, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr, list(home.iterdir())) == (0, b"", b"", [])
