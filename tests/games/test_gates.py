import json

import pytest

from surefoot.games import probe
from surefoot.games.check import check

pytestmark = pytest.mark.asyncio(loop_scope="session")

TABLE = {"reward": {"value": 1, "min": 0, "max": 9}}
COUPLING = {
    "name": "Reward moves score",
    "table": "balance",
    "row": "reward",
    "to": 5,
    "state": "score",
    "goes": "up",
    "play": [{"key": "Space"}],
}

# The gate, the fault, and words that the evidence must have.
FAULTS = [
    ("schema", {"project": {"width": "wide"}}, "game.json: width"),
    ("builds", {"update": "let = = 1;"}, "main.js:15 does not parse"),
    ("boots", {"create": "this.nothing.here;"}, "reading 'here'"),
    ("no_errors", {"score": "Promise.reject(new Error('oops'));"}, '{"key":"Space"}'),
    ("advances", {"update": "while (time > 500);"}, "without a break"),
    ("advances", {"update": "if (time > 500) this.game.loop.stop();"}, "frames stopped"),
    ("draws", {"create": "this.box.setVisible(false);", "score": "this.box.visible = 1;"}, "flat"),
    ("reports", {"update": "if (time > 500) this.state.speed = [0 / 0];"}, "state.speed.0 is NaN"),
    ("shows", {"score": "this.box.x = 20;"}, "verdict-shots/win-"),
    ("ends", {"project": {"plays": {"win": [{"key": "Space"}], "lose": []}}}, "should be lost"),
    ("latches", {"score": "this.time.delayedCall(9000, () => this.scene.restart());"}, "playing"),
    (
        "needs_skill",
        {
            "project": {"plays": {"win": [{"key": "Space"}], "lose": [{"key": "x"}]}},
            "create": """this.timeout.remove();
                this.time.delayedCall(30000, () => this.end("won"));
                this.input.keyboard.on("keydown-X", () => this.end("lost"));""",
        },
        "Doing nothing wins",
    ),
    (
        "couplings",
        {
            "project": {"tables": {"balance": "balance.json"}, "couplings": [COUPLING]},
            "files": {"balance.json": TABLE},
        },
        "score is 1 against 1, but should go up",
    ),
    (
        "economy",
        {
            "project": {"invariants": [{"name": "No debt", "holds": "coins >= 0"}]},
            "create": """Object.assign(this.state, { coins: 1, actions: { buy: { key: "b" } } });
                this.timeout.remove();
                this.input.keyboard.on("keydown-B", () => this.state.coins--);""",
            "update": "if (this.state.coins < 0 || (time > 1400 && this.state.coins === 1)) "
            "this.end('lost');",
        },
        '"No debt" is broken',
    ),
]


def having(verdict, status):
    return {gate.name: gate.evidence for gate in verdict.gates if gate.status == status}


@pytest.mark.parametrize(("gate", "fault", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
async def test_a_planted_fault_fails_its_gate_and_no_other(
    browser, tiny, monkeypatch, gate, fault, words
):
    monkeypatch.setattr(probe, "FRAME_CPU_SECONDS", 2)
    verdict = await check(tiny(**fault), browser=browser)
    assert not verdict.passed
    assert list(having(verdict, "fail")) == [gate]
    assert words in having(verdict, "fail")[gate]
    assert len(verdict.gates) == 14


async def test_a_game_that_ignores_input_fails_responds(browser, tiny):
    verdict = await check(tiny(create="this.input.keyboard.enabled = false;"), browser=browser)
    assert list(having(verdict, "fail")) == ["responds", "ends"]


async def test_bad_actions_fail_reports_even_before_the_first_picture(browser, tiny):
    plays = {name: {"policy": "random", "frames": 60} for name in ("win", "lose")}
    folder = tiny({"plays": plays}, create="this.state.actions = ['buy'];")
    assert list(having(await check(folder, browser=browser), "fail")) == ["reports"]


async def test_what_follows_a_blocking_failure_is_skipped_and_old_shots_go(browser, tiny):
    folder = tiny(files={"game.json": "{", "verdict-shots/win-00001.png": "old"})
    verdict = await check(folder, browser=browser)
    assert [gate.status for gate in verdict.gates] == ["fail"] + ["skipped"] * 13
    assert set(having(verdict, "skipped").values()) == {"schema failed."}
    assert not list((folder / "verdict-shots").iterdir())


async def test_builds_names_every_import_and_asset_that_is_missing(browser, tiny):
    top = """import "./gone.js"; import { b } from "./a.js"; import "lodash";
        import { a, c } from "./a.js"; // import "./in-a-comment.js";"""
    files = {"a.js": "export const a = 1; export function c() {}"}
    folder = tiny(top=top, preload="this.load.image('hero', 'hero.png');", files=files)
    evidence = having(await check(folder, browser=browser), "fail")["builds"]
    for words in ('"./gone.js"', 'export "b"', '"lodash"', '"hero.png"'):
        assert words in evidence
    assert evidence.count("main.js:") == 4


@pytest.mark.parametrize("name", ["catch", "slide"])
async def test_a_sound_game_of_five_fields_passes_and_gains_only_its_verdict(
    browser, example, name
):
    folder = example(name)
    before = {file.name for file in folder.iterdir()}
    verdict = await check(folder, browser=browser)
    assert having(verdict, "fail") == {}
    assert list(having(verdict, "skipped")) == ["couplings", "economy"]
    assert {file.name for file in folder.iterdir()} - before == {"verdict.json", "verdict-shots"}
    assert json.loads((folder / "verdict.json").read_text()) == verdict.model_dump()
    assert (folder / "verdict-shots" / "contact-sheet.png").is_file()


async def test_the_goose_restaurant_passes_all_fourteen_gates(browser, example):
    verdict = await check(example("mini-goose"), browser=browser)
    assert having(verdict, "fail") == {}
    assert len(having(verdict, "pass")) == 14
