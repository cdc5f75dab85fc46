import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

LEDGER = """\
品名 | Count | Price | Debit | Credit
木箱 | 1 | -12.50 | 1,200 | 110
托盘 | 7 | -0.75 |  | 900
Rent | 1 | 8.00 | - | 45
合计 | 9 | -1 | 2,311 | 1,010"""


@pytest.mark.parametrize("is_ruled", [True, False])
def test_empty_cells_and_lone_dashes_keep_their_places(tabled, surely, is_ruled):
    assert surely(tabled(LEDGER, is_ruled=is_ruled)) == LEDGER


def test_figures_on_either_side_of_a_rule_are_not_fused(tabled, surely):
    assert surely(tabled(LEDGER, is_ruled=True, padding=4, pitch=32)) == LEDGER


def test_a_table_survives_a_crooked_black_and_white_scan(tabled, noisy, surely):
    table = tabled(LEDGER, is_ruled=True, padding=6, pitch=32)
    table = table.rotate(94, Image.Resampling.BICUBIC, True, fillcolor="white")
    assert surely(noisy(table, 30).point(lambda shade: 255 * (shade > 150))) == LEDGER


def test_a_table_in_white_on_black_is_read(tabled, surely):
    assert surely(ImageOps.invert(tabled(LEDGER, is_ruled=True))) == LEDGER


def test_a_table_photographed_at_a_slant_in_uneven_light_keeps_its_cells(tabled, surely):
    table = tabled(LEDGER, is_ruled=True, padding=20, pitch=44)
    width, height = table.size
    flat = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    slant = cv2.getPerspectiveTransform(
        flat, flat + np.float32([(70, 40), (10, 65), (60, 40), (30, 75)])
    )
    photo = cv2.warpPerspective(np.asarray(table), slant, (width + 100, height + 110))
    light = np.linspace(0.5, 1, width + 100)[:, np.newaxis]
    assert surely(Image.fromarray((photo * light).astype(np.uint8))) == LEDGER


@pytest.mark.parametrize(
    "table",
    [
        "1 | 6 | 9\n1 | 0 | 8\n4 | 9 | 6\n7 | 1 | 1\n1 | 1 | 0",
        "Crates | 3 | 40\nRope | 6 | 12\nNails | 9 | 75\nTar | 4 | 18\nPlanks | 2 | 66",
    ],
    ids=["alone", "among words"],
)
def test_a_close_column_of_digits_is_not_read_as_one_number(tabled, surely, table):
    assert surely(tabled(table, is_ruled=False, padding=30, pitch=26)) == table


def test_a_long_dash_is_a_chinese_one_only_above_a_two(tabled, surely):
    table = "序号 | 品名 | 金额\n一 | 木箱 | 120\n二 | 托盘 | —\n三 | 绳索 | 45"
    assert surely(tabled(table, is_ruled=True)) == table
