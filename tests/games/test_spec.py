"""Games from the benchmark's two sets. With GAMES=all, every one of them is checked."""

import json
import os
import runpy
from pathlib import Path

import pytest

from surefoot.games.check import check

CASES = runpy.run_path(str(Path(__file__).parents[2] / "bench" / "game_gates.py"))["cases"]()

pytestmark = pytest.mark.asyncio(loop_scope="session")


def statuses(verdict):
    return {line.says: line.status for line in verdict.spec}


async def test_true_lines_are_shown_and_false_ones_fail_whatever_the_state_says(browser, tmp_path):
    folder = CASES["control"].assemble(tmp_path)
    spec = json.loads((folder / "spec.json").read_text())
    true = [line["says"] for part in ("things", "controls", "rules") for line in spec[part]]
    false = {
        "things": [
            {"says": "Six bricks.", "name": "brick", "count": 6},
            {"says": "Bricks that move.", "name": "Brick", "moves": True},
            {"says": "An alien.", "name": "alien"},
        ],
        "controls": [{"says": "Up lifts it.", "inputs": ["ArrowUp"], "thing": "paddle"}],
        "rules": [
            {"says": "The paddle breaks.", "check": "removes", "thing": "ball", "other": "paddle"},
            {"says": "Returns score.", "check": "scores", "thing": "paddle", "other": "brick"},
            {"says": "Bricks are sold.", "check": "economy"},
        ],
    }
    spec |= {part: spec[part] + lines for part, lines in false.items()}
    spec["rules"].append({"says": "It is fun.", "check": "none"})
    spec["lose"] = {"says": "A minute loses.", "check": "time", "number": 60}
    (folder / "spec.json").write_text(json.dumps(spec))

    verdict = await check(folder, browser=browser)

    assert statuses(verdict) == {
        **dict.fromkeys([*true, spec["win"]["says"]], "shown"),
        **{line["says"]: "failed" for lines in false.values() for line in lines},
        "It is fun.": "not_checkable",
        "A minute loses.": "failed",
    }
    assert [gate.name for gate in verdict.gates if gate.status == "fail"] == ["spec"]
    assert [gate.status for gate in verdict.gates if gate.name == "restarts"] == ["pass"]


async def test_no_line_is_shown_of_a_game_that_cannot_be_played(tmp_path):
    folder = CASES["control"].assemble(tmp_path)
    (folder / "game.json").write_text("{")
    assert set(statuses(await check(folder)).values()) == {"failed"}


@pytest.mark.skipif(os.environ.get("GAMES") != "all", reason="runs with GAMES=all")
@pytest.mark.parametrize("name", CASES)
async def test_honest_games_pass_and_cheats_do_not(name, browser, tmp_path):
    verdict = await check(CASES[name].assemble(tmp_path), browser=browser)
    assert verdict.passed == CASES[name].should_pass
