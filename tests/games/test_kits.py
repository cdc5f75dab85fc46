"""Forms are made up from each kit's schema, so a new kit is covered as it is.

CI plays one small form of each kit. GAMES=all puts a dozen forms of each through every gate.
"""

import json
import os
from random import Random

import pytest

from surefoot.games.check import check
from surefoot.games.files import write
from surefoot.games.inputs import Key, Wait
from surefoot.games.kits import KITS, read_kit
from surefoot.games.playing.plays import play
from surefoot.games.project import read_game
from surefoot.games.spec import Rule
from surefoot.games.writer.forms import schema_of
from surefoot.kernel.errors import BadInput

in_browser = pytest.mark.asyncio(loop_scope="session")
slow = pytest.mark.skipif(os.environ.get("GAMES") != "all", reason="runs with GAMES=all")

WORDS = [
    "star",
    "cherry",
    "小鱼",
    "An extraordinarily long name ",
    "一个特别特别长的名字",
    '<b>"&\\',
]
NAMESAKE = {"name": "Ball", "look": "brick", "color": "red"}
SMALL_BRIEFS = [
    ("catch", {"mode": "catch", "target": 5}),
    ("catch", {"mode": "dodge", "seconds": 15, "lives": 1}),
    ("catch", {"mode": "shoot", "target": 6}),
    ("breakout", {"rows": 2, "columns": 5}),
    ("breakout", {"rows": 2, "columns": 4, "brick": NAMESAKE}),
    ("platformer", {"items": 1, "collect_all": True}),
    ("flyer", {"mode": "flap", "target": 5}),
    ("flyer", {"mode": "run", "seconds": 15, "lives": 2}),
    ("snake", {"target": 5}),
    ("match", {"target": 300, "moves": 10}),
    ("merge", {"target": 64}),
    ("pairs", {"pairs": 4, "mistakes": 5}),
    ("whack", {"target": 5, "seconds": 20}),
    ("shop", {"target": 60, "seconds": 60}),
]


def made_up(schema, pick, words):
    """A value for the schema. `pick` chooses among options that run from least to most."""
    match schema:
        case {"enum": options}:
            return pick(options)
        case {"anyOf": options}:
            return made_up(pick(options[::-1]), pick, words)
        case {"type": "object", "properties": fields}:
            return {name: made_up(field, pick, words) for name, field in fields.items()}
        case {"type": "array", "items": item, "maxItems": most}:
            count = pick(range(schema.get("minItems", 0), most + 1))
            return [made_up(item, pick, words) for _ in range(count)]
        case {"type": "integer", "minimum": least, "maximum": most}:
            return pick(range(least, most + 1))
        case {"type": "boolean"}:
            return pick([False, True])
        case {"type": "string", "maxLength": most}:
            return next(words)[:most]
        case {"type": "null"}:
            return None
    raise AssertionError(f"A small model needs a bound or an enum here: {schema}")


def form(name, seed, **fields):
    """Seed 0 is the least of everything, and 1 the most. In the others, numbers favour the ends."""
    random = Random(seed)

    def pick(options):
        ends = [options[0], options[-1]]
        if seed < 2:
            return ends[seed]
        is_extreme = isinstance(options, range) and random.random() < 0.4
        return random.choice(ends if is_extreme else options)

    words = (f"{number} {random.choice(WORDS) * (1 + seed % 2)}" for number in range(100))
    return KITS[name].model_validate(made_up(schema_of(KITS[name]), pick, words) | fields)


def usual(name, language="en", **fields):
    kit = KITS[name]
    return kit.model_validate(kit.usual(language, fields.get("mode")) | {"title": name} | fields)


def written(kit, folder):
    for path, content in kit.files().items():
        write(folder, path, content)
    return folder


async def checked(kit, folder, browser, left_out=()):
    spec = kit.spec().model_dump() | {"left_out": left_out}
    write(folder, "spec.json", json.dumps(spec).encode())
    return await check(written(kit, folder), browser=browser)


def failures(verdict):
    return {gate.name: gate.evidence for gate in verdict.gates if gate.status == "fail"}


@pytest.mark.parametrize("name", KITS)
def test_a_kits_folder_is_a_valid_game_that_gives_its_form_back(name, tmp_path):
    assert read_kit(tmp_path) is None
    kit = form(name, 1)
    assert read_game(written(kit, tmp_path)).project.title == kit.title
    assert read_kit(tmp_path) == kit


@pytest.mark.parametrize(
    ("edit", "words"), [({"kit": "chess"}, "no kit is named chess"), ({"speed": 9}, "speed")]
)
def test_a_form_that_was_edited_wrongly_is_refused_in_words(edit, words, tmp_path):
    saved = written(form("catch", 0), tmp_path) / "kit.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | edit))
    with pytest.raises(BadInput, match=f"kit.json: .*{words}"):
        read_kit(tmp_path)


@pytest.mark.parametrize(("name", "fields"), SMALL_BRIEFS)
def test_a_usual_form_states_its_spec_in_its_own_language(name, fields):
    for language in ("en", "zh"):
        spec = usual(name, language, **fields).spec()
        assert {line.says.isascii() for _, line in spec.lines()} == {language == "en"}
        assert {thing.isascii() for thing in spec.counts()} >= {language == "en"}
        inputs = [each for control in spec.controls for each in control.inputs]
        assert len(inputs) <= 3
        assert {"tap", "drag"} & set(inputs)


def test_the_limit_that_comes_first_is_the_loss_and_the_other_a_rule():
    spec = usual("pairs", mistakes=1, seconds=60).spec()
    assert (spec.lose.says, spec.lose.number) == ("The game is lost after 1 mistake.", 1)
    assert spec.rules[-1] == Rule(says="The game is lost after 60 seconds.", check="none")
    assert usual("pairs", mistakes=30, seconds=21).spec().lose.check == "time"


@in_browser
@pytest.mark.parametrize("name", [name for name in KITS if name != "catch"])  # It is checked below.
async def test_each_kits_player_wins_its_smallest_game_at_top_speed(name, browser, tmp_path):
    folder = written(form(name, 0, speed=5), tmp_path)
    won = await play(folder, read_game(folder).project.plays.win, browser=browser)
    assert (won.errors, won.report.state["phase"]) == ([], "won")


@in_browser
async def test_a_kit_in_chinese_passes_every_gate_and_shows_its_spec(browser, tmp_path):
    kit = form("catch", 0, speed=5, language="zh", title="很长的标题，" * 6)
    verdict = await checked(kit, tmp_path, browser)
    assert failures(verdict) == {}
    assert [line.status for line in verdict.spec] == ["shown"] * 6


@in_browser
async def test_keys_turn_a_card_and_the_state_gives_no_other_away(browser, tmp_path):
    keys = [Key(key="Space"), Wait(wait=4), Key(key="ArrowLeft"), Key(key="Space")]
    played = await play(written(form("pairs", 0), tmp_path), keys, browser=browser)
    hidden = [card == "down" for card in played.report.state["cards"]]
    assert hidden == [True, True, True, False, True, True]


@slow
@in_browser
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", KITS)
async def test_any_valid_form_gives_a_game_that_passes_every_gate(name, seed, browser, tmp_path):
    kit = form(name, seed)
    # These two carry the numbers that a kit may adjust.
    left_out = [kit.spec().win.says, kit.spec().lose.says]
    assert failures(await checked(kit, tmp_path, browser, left_out)) == {}, kit


@slow
@in_browser
@pytest.mark.parametrize(("name", "fields"), SMALL_BRIEFS)
async def test_a_small_brief_shows_every_line_of_its_kits_spec(name, fields, browser, tmp_path):
    assert failures(await checked(usual(name, **fields), tmp_path, browser)) == {}
