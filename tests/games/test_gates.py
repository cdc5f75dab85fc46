"""A check takes seconds, so faults whose gates do not depend on each other share a game."""

import json
import re

import pytest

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


# The faults, and for each gate that must fail, a pattern for its evidence.
FAULTS = [
    ({"project": {"width": "wide"}}, {"schema": "game.json: width"}),
    ({"create": "this.nothing.here;"}, {"boots": "reading 'here'"}),
    ({"update": "if (time > 500) this.game.loop.stop();"}, {"advances": "frames stopped"}),
    (
        {"update": "if (time > 500) this.state.speed = [0 / 0];"},
        {"reports": "state.speed.0 is NaN"},
    ),
    (
        {
            "project": {
                "tables": {"balance": "balance.json"},
                "couplings": [COUPLING],  # The game never reads the table.
                "invariants": [{"name": "No debt", "holds": "coins >= 0"}],
            },
            "files": {"balance.json": TABLE},
            "create": """Object.assign(this.state, { coins: 1, actions: { buy: { key: "b" } } });
                this.input.keyboard.on("keydown-B", () => this.state.coins--);
                this.add.text = () => {};
                this.timeout.remove();""",
            "score": """Promise.reject(new Error("oops"));
                this.box.x = 20;
                this.time.delayedCall(9000, () => this.scene.restart());""",
            "update": """const { coins } = this.state;
                if (coins < 0 || (coins === 1 && time > 1400 && time < 2000)) this.end("lost");""",
        },
        {
            "no_errors": '{"key":"Space"}',
            "shows": "verdict-shots/win-",
            "latches": "its phase is playing",
            "visible": "nothing to play with",
            "shows_ending": "no new words",
            "couplings": "score is 1 against 1, but should go up",
            "economy": '"No debt" is broken',
        },
    ),
    (
        {
            "project": {"plays": {"win": [{"key": "Space"}], "lose": []}},
            "create": """this.input.keyboard.enabled = false;
                this.timeout.remove();
                this.time.delayedCall(30000, () => this.end("won"));""",
            "update": "this.box.visible = this.state.phase === 'won';",
        },
        {
            "draws": "flat",
            "responds": "the same with no input",
            "ends": "should be lost",
            "needs_skill": "Doing nothing wins",
        },
    ),
    (
        {
            "project": {"plays": {"win": [{"wait": 30}, {"key": "a"}], "lose": [{"wait": 90}]}},
            "create": """this.box.setSize(3, 3);
                this.time.timeScale = 0.6;
                this.end = (phase) => this.state.phase === "playing" && (this.state.phase = phase);
                this.input.keyboard.on("keydown", () => (this.score(), this.end("won")));
                this.input.on("pointerdown", () => this.playAgain());
                this.add.text(5, 5, "Dark", { color: "#181818", fontSize: 12 });
                this.add.text(60, 25, "Cut off");
                this.add.text(5, 45, "Tiny", { fontSize: 1 });
                this.add.text(5, 70, "Above");
                this.add.text(5, 72, "Below");""",
        },
        {
            "visible": "nothing to play with",
            "readable": '(?=.*Dark" has nearly)(?=.*off" is not all)(?=.*Tiny" is only).*over',
            "shows_ending": "was won, but no new words",
            "restarts": "playAgain is not a function",
            "needs_skill": 'Arbitrary input wins.*"q"',
        },
    ),
]


@pytest.fixture
def check(server):
    def check(folder):
        checked = server.api.post("/games/check", json={"folder": str(folder)}, timeout=600)
        return checked.raise_for_status().json()

    return check


def having(verdict, status):
    return {gate["name"]: gate["evidence"] for gate in verdict["gates"] if gate["status"] == status}


@pytest.mark.parametrize(("faults", "failing"), FAULTS, ids=["+".join(x) for _, x in FAULTS])
def test_planted_faults_fail_their_gates_and_no_others(check, tiny, faults, failing):
    verdict = check(tiny(**faults))
    assert not verdict["passed"]
    assert list(failed := having(verdict, "fail")) == list(failing)
    for gate, words in failing.items():
        assert re.search(words, failed[gate])
    assert len(verdict["gates"]) == 19


def test_a_policy_says_what_is_wrong_with_the_actions_on_offer(check, tiny):
    plays = {name: {"policy": "random", "frames": 60} for name in ("win", "lose")}
    folder = tiny({"plays": plays}, create="this.state.actions = ['buy'];")
    assert "state.actions should be like" in having(check(folder), "fail")["no_errors"]


def test_what_follows_a_blocking_failure_is_skipped_and_old_shots_go(check, tiny):
    folder = tiny(files={"game.json": "{", "verdict-shots/win-00001.png": "old"})
    verdict = check(folder)
    assert [gate["status"] for gate in verdict["gates"]] == ["fail"] + ["skipped"] * 18
    assert set(having(verdict, "skipped").values()) == {"schema failed."}
    assert not list((folder / "verdict-shots").iterdir())


def test_builds_names_what_does_not_parse_and_every_import_and_asset_that_is_missing(check, tiny):
    top = """import "./gone.js"; import { b } from "./a.js"; import "lodash"; import "./bad.js";
        import { a, c } from "./a.js"; // import "./in-a-comment.js";"""
    files = {"a.js": "export const a = 1; export function c() {}", "bad.js": "\nlet = = 1;"}
    verdict = check(tiny(top=top, preload="this.load.image('hero', 'hero.png');", files=files))
    [(gate, evidence)] = having(verdict, "fail").items()
    assert (verdict["passed"], len(verdict["gates"]), gate) == (False, 19, "builds")
    for words in ('"./gone.js"', 'export "b"', '"lodash"', '"hero.png"', "bad.js:2 does not parse"):
        assert words in evidence
    assert evidence.count("main.js:") == 4


def test_the_goose_restaurant_passes_every_gate_and_gains_only_its_verdict(check, example):
    folder = example("mini-goose")
    before = {file.name for file in folder.iterdir()}
    verdict = check(folder)
    assert having(verdict, "fail") == {}
    assert list(having(verdict, "skipped")) == ["spec"]
    assert {file.name for file in folder.iterdir()} - before == {"verdict.json", "verdict-shots"}
    assert json.loads((folder / "verdict.json").read_text()) == verdict
    assert (folder / "verdict-shots" / "contact-sheet.png").is_file()
