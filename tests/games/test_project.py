import json
from pathlib import Path

import pytest
from PIL import Image

from surefoot.games.chromium import find_chromium
from surefoot.games.project import read_game
from surefoot.games.schemas import schemas
from surefoot.games.tables import Row, Table, read_table, set_table, set_values
from surefoot.games.verdict import Verdict, write_verdict
from surefoot.games.writer.placeholder_art import Placeholder, make_placeholder
from surefoot.kernel.errors import BadInput, SurefootError

BALANCE = "data/balance.json"


def test_the_published_schemas_are_those_of_the_models():
    published = (Path(__file__).parents[2] / "docs" / "games").glob("*.json")
    assert {file.name: file.read_bytes() for file in published} == schemas()


@pytest.mark.parametrize(
    ("win", "words"),
    [
        ([{"click": [1, 1]}], "expected key, tap, drag, keys, finger or wait"),
        ([{"key": "LEFT"}], "'LEFT' is no key"),
        ([{"tap": [101, 5]}], "outside the 100×100 game"),
        ([{"wait": -1}], "greater than or equal to 0"),
        ([{"wait": 30000}] * 2, "36000 frames at most"),
        ({"policy": "clever", "frames": 9}, "'business' or 'random'"),
        ({"player": "../win.js"}, "outside the game's folder"),
        ({"player": "win.js"}, "win.js is not in the folder"),
    ],
)
def test_a_play_that_cannot_be_played_is_refused_with_the_reason(tiny, win, words):
    with pytest.raises(BadInput, match=words):
        read_game(tiny({"plays": {"win": win, "lose": []}}))


def test_a_whole_number_may_be_written_with_a_point(tiny):
    plays = {"win": [{"key": "a", "hold": 3.0}], "lose": [{"wait": 90.0}]}
    project = read_game(tiny({"width": 120.0, "plays": plays})).project
    assert (project.width, project.plays.win[0].hold, project.plays.lose[0].wait) == (120, 3, 90)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            '{"p": {"value": "4", "min": 1, "max": 9}}',
            'p.value should be a valid number, not "4',
        ),
        ("// Prices\n{}", "line 1 column 1. JSON has no comments"),
    ],
)
def test_a_mistyped_table_is_refused_with_the_place_and_the_cause(tiny, table, said):
    with pytest.raises(BadInput) as refused:
        read_game(tiny({"tables": {"t": "t.json"}}, {"t.json": table}))
    assert said in str(refused.value)
    assert "integer" not in str(refused.value)


def test_a_field_of_the_authors_own_is_allowed(tiny):
    assert read_game(tiny({"description": "Mine"})).project.title == "Tiny"


@pytest.mark.parametrize(
    ("change", "words"),
    [({"table": "x"}, "no table"), ({"row": "x"}, "no row"), ({"to": 4}, "4 already")],
)
def test_a_coupling_must_change_a_row_that_exists(example, change, words):
    file = example("mini-goose") / "game.json"
    project = json.loads(file.read_bytes())
    project["couplings"][0] |= change
    file.write_text(json.dumps(project))
    with pytest.raises(BadInput, match=words):
        read_game(file.parent)


def test_values_are_set_together_or_not_at_all(example):
    folder = example("mini-goose")
    golden = read_table(folder, "data/balance.golden.json")
    with pytest.raises(BadInput, match="goosePrice: 99 is outside its range, 1 to 20"):
        set_values(folder, BALANCE, {"goal": 100, "goosePrice": 99})
    assert read_table(folder, BALANCE) == golden
    set_values(folder, BALANCE, {"goal": 100})
    assert read_game(folder).tables["balance"].root["goal"].value == 100


def test_the_golden_copy_keeps_a_tables_rows_and_ranges(example):
    folder = example("mini-goose")
    rows = read_table(folder, BALANCE).root
    with pytest.raises(BadInput, match="keeps goal from 50 to 2000"):
        set_table(folder, BALANCE, Table(rows | {"goal": Row(value=1, min=0, max=1)}))
    (folder / BALANCE).write_text("{}")
    with pytest.raises(BadInput, match="has lost the row daySeconds"):
        read_game(folder)


@pytest.mark.parametrize("shape", ["box", "circle", "triangle", "diamond", "star"])
def test_a_placeholder_is_its_colour_on_a_clear_ground(tmp_path, shape):
    look = Placeholder(shape=shape, width=80, height=60, color="#336699")
    with Image.open(make_placeholder(tmp_path, "art/a.png", look)) as image:
        assert image.size == (80, 60)
        assert image.getpixel((40, 30)) == (0x33, 0x66, 0x99, 255)
        assert image.getpixel((0, 0))[3] == 0


def test_nothing_is_written_outside_the_folder(tiny, tmp_path):
    folder, outside = tiny(), tmp_path / "outside.json"
    with pytest.raises(BadInput, match="outside"):
        make_placeholder(folder, "../a.png", Placeholder())
    outside.write_text("mine")
    (folder / "verdict.json").symlink_to(outside)
    write_verdict(folder, Verdict(passed=False, gates=[]), [])
    assert outside.read_text() == "mine"


def test_a_missing_chromium_is_explained(monkeypatch):
    monkeypatch.setattr("surefoot.games.chromium.PLACES", ("no-such-browser",))
    with pytest.raises(SurefootError, match="apt install chromium"):
        find_chromium()
    monkeypatch.setenv("SUREFOOT_CHROMIUM", "sh")
    assert Path(find_chromium()).name == "sh"
