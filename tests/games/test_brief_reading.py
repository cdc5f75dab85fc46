import pytest

from surefoot.games.kits import KITS
from surefoot.games.writer.brief_reading import clauses_of, numbers_in

NAMES = {"mole": "mole", "food": "苹果", "player": "小猫", "brick": "brick", "card": "card"}


@pytest.mark.parametrize(
    ("kit", "brief", "numbers"),
    [
        ("whack", "A 4x3 board", {"rows": 4, "columns": 3}),
        ("whack", "Hit twelve angry moles in half a minute.", {"target": 12, "seconds": 30}),
        ("whack", "Each is worth 5 points; 100 points win", {"points": 5, "target": 100}),
        ("snake", "吃到十五个苹果，限时两分钟，三条命", {"target": 15, "seconds": 120, "lives": 3}),
        ("catch", "一只小猫，漏掉三个就输", {"lives": 3}),
        ("pairs", "16 cards, and 6 mistakes lose", {"pairs": 8, "mistakes": 6}),
        ("breakout", "Three rows of eight bricks", {"rows": 3, "columns": 8}),
        ("breakout", "Clear 24 bricks", {"rows": 4, "columns": 6}),
        ("shop", "Earn $1,500 in 2.5 minutes", {"target": 1500, "seconds": 150}),
        ("match", "三消，for two players, in the style of 1985", {}),
        ("platformer", "Jump over two pits", {}),
    ],
)
def test_a_briefs_numbers_go_to_the_settings_that_they_count(kit, brief, numbers):
    found = [numbers_in(clause, KITS[kit].model_fields, NAMES) for clause in clauses_of(brief)]
    assert {field: value for each in found for field, value in each.items()} == numbers
