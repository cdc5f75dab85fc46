"""The model is scripted throughout. Chromium is real."""

import asyncio
import json
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from support import heard, outcomes

from surefoot.games.request import GameRequest
from surefoot.games.routes import NewGame, new_game
from surefoot.games.sources import sources
from surefoot.harness.core import Setup, open_core
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Started
from surefoot.kernel.model import Usage
from surefoot.testing import Fault, LoopbackProvider, Reply, ScriptedModel, call

MAIN = Path(__file__).with_name("every_part.js").read_text()
BUY = {"tap": [100, 70]}
PROJECT = {
    "title": "Garden",
    "entry": "src/main.js",
    "width": 200,
    "height": 200,
    "tables": {"balance": "data/balance.json"},
    "plays": {
        "win": [BUY, {"tap": [100, 130]}, {"key": "ArrowRight", "hold": 40}],
        "lose": [{"drag": [[30, 180], *[[190, 180]] * 8]}],
    },
}


def write(path, content):
    return call("fs_write_file", path=path, content=content)


def read_json(file):
    return json.loads(file.read_text())


def statuses(folder):
    return {gate["name"]: gate["status"] for gate in read_json(folder / "verdict.json")["gates"]}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def point_at(monkeypatch):
    def point_at(provider):
        monkeypatch.setenv("SUREFOOT_MODEL", "anthropic/claude-sonnet-4-5")
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)

    return point_at


@pytest.fixture
def commission(home, out):
    """Runs the writer in this process, and returns the result and the model."""

    async def commission(script, brief="A game.", window=200_000, **order):
        model = ScriptedModel(script, window)
        async with open_core(Setup(model=model)) as core:
            receipt = await new_game(core, NewGame(brief=brief, folder=out, **order))
            await core.worker.takeover.settle(receipt.conversation)
            return await core.conversations.result(receipt.conversation), model

    return commission


def test_a_broken_game_is_repaired_from_the_evidence(cli, out, point_at):
    script = [
        [
            call(
                "set_table",
                path="data/balance.json",
                rows={"price": {"value": 9, "min": 1, "max": 9}},
            ),
            call("set_table", path="data/balance.json", rows={"price": 3}),
            call("make_asset", path="art/star.png", look={"shape": "star", "height": 24}),
            write("game.json", json.dumps(PROJECT)),
            write("src/main.js", MAIN.replace("new Hud(", "new Hood(")),
        ],
        "It works.",
        call("fs_edit_file", path="src/main.js", old="new Hood(", new="new Hud("),
        call("play", inputs=[BUY]),
        call("check"),
        "Buy, plant and walk.",
    ]
    with LoopbackProvider(script) as provider:
        point_at(provider)
        done = cli("game", "new", "A garden.", "--out", out, "-o", "json")

    result = done.json
    assert f"-m http.server -b 127.0.0.1 -d {out}" in done.stderr
    assert "Hood is not defined" in provider.requests[2].messages[-1].text
    *_, played, checked = outcomes(last := provider.requests[-1])
    assert '"coins": 2, "seeds": 1' in played.text
    assert checked.text == "The game passes."
    assert [png[:4] for png in last.images.values()] == [b"\x89PNG"] * 2
    assert len(last.tools) == 9

    assert result["status"] == "completed"
    assert {"index.html", "verdict.json"} <= {each["path"] for each in result["artifacts"]}
    assert read_json(out / "verdict.json")["passed"]
    making = read_json(out / "making.json")
    assert (making["rounds"], making["turns"]) == (2, 6)
    assert making["cost_usd"] == result["usage"]["cost_usd"] > 0
    trace = [json.loads(line) for line in (out / "trace.jsonl").read_text().splitlines()]
    assert sum(event["type"] == "replied" for event in trace) == 6


def test_a_game_never_repaired_fails_across_a_crash_and_keeps_its_best_version(cli, out, point_at):
    waiting, killed = threading.Event(), threading.Event()

    def script(request):
        turn = sum(isinstance(message, Reply) for message in request.messages)
        if turn == 0:
            return [write("src/main.js", "export default {"), call("check")]
        waiting.set()
        killed.wait()
        return [write("game.json", "{"), write("worse.js", "")] if turn == 1 else "It works."

    with LoopbackProvider(script) as provider:
        point_at(provider)
        command = [sys.executable, "-m", "surefoot", "game", "new", "A game.", "--out", out]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as first:
            waiting.wait(300)
            first.kill()
        killed.set()
        result = cli("resume", "-o", "json", code=1).json

    assert result["status"] == "failed"
    assert "src/main.js:1 does not parse" in result["reason"]
    assert read_json(out / "game.json")["title"] == "Untitled"
    assert not (out / "worse.js").exists()
    assert not (out / "best-so-far").exists()
    verdict = read_json(out / "verdict.json")
    assert not verdict["passed"]
    assert "unchanged after 3 reminders" in verdict["reason"]


async def test_the_scaffold_fails_untouched_and_the_work_fits_a_small_window(commission, out):
    asked = call("search_docs", query="tween yoyo repeat")
    result, model = await commission([asked, *["Done."] * 4], "A tycoon game.", window=8192)
    assert result.status == "failed"
    assert [statuses(out)[gate] for gate in ("boots", "draws", "ends")] == ["pass", "fail", "fail"]
    assert "[tweens/SKILL.md]" in heard(model.requests[1])
    assert all(request.system for request in model.requests), "nothing had to be summarised"


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ({"max_turns": 2}, "turn limit (2)"),
        ({"max_total_tokens": 150}, "150 tokens"),
        ({"max_cost_usd": 1.5}, "$1.5"),
        ({"max_seconds": 1e-6}, "time limit"),
        ({}, "No progress"),
    ],
)
async def test_each_breaker_ends_the_run_with_a_failed_verdict(commission, out, tiny, limit, said):
    async def script(_):
        await asyncio.sleep(0.01)
        return Reply(calls=(call("fs_list_dir"),), usage=Usage(90, 10, cost_usd=1))

    # A game with no valid game.json is judged without a browser.
    result, _ = await commission(script, origin=tiny({"width": 0}), **limit)
    verdict = read_json(out / "verdict.json")
    assert (result.status, verdict["passed"]) == ("failed", False)
    assert said in result.reason
    assert said in verdict["reason"]


async def test_going_back_to_the_best_version_spares_the_users_own_files(commission, out, tiny):
    def script(_):
        (out / "notes.txt").write_text("mine")
        return [write("game.json", "{"), call("make_asset", path="a.png", look={})]

    await commission(script, origin=tiny(top="let = = 1;"), max_turns=1)
    assert read_json(out / "game.json")["title"] == "Tiny"
    assert not (out / "a.png").exists()
    assert (out / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("ending", ["failed", "cancelled"])
async def test_a_run_that_is_cut_short_leaves_its_best_version_beside_its_draft(
    home, out, tiny, ending
):
    async def script(request):
        if not outcomes(request):
            return [write("game.json", "{"), call("check"), write("worse.js", "")]
        if ending == "cancelled":
            await core.conversations.cancel(receipt.conversation)
        return Fault(401, "The key has expired.")

    async with open_core(Setup(model=ScriptedModel(script))) as core:
        origin = tiny(top="let = = 1;")
        receipt = await new_game(core, NewGame(brief="A game.", folder=out, origin=origin))
        await core.worker.takeover.settle(receipt.conversation)
        assert (await core.conversations.result(receipt.conversation)).status == ending

    best = out / "best-so-far"
    assert sources(best) == sources(origin)
    assert statuses(best)["schema"] == "pass"
    assert (best / "index.html").exists()
    assert set(sources(out)) == {"game.json", "main.js", "worse.js"}
    assert (out / "game.json").read_text() == "{"


async def test_deleting_the_conversation_erases_the_stored_versions(commission, home, tiny):
    result, _ = await commission(["Done."], origin=tiny({"width": 0}), max_turns=1)
    async with open_core(Setup()) as core:
        await core.conversations.delete(result.conversation)
    with closing(sqlite3.connect(home / "surefoot.db")) as sql:
        assert sql.execute("SELECT count(*) FROM blobs").fetchone() == (0,)


async def test_a_fork_completes_only_once_it_is_changed(commission, out, tiny):
    origin = tiny()
    before = {file: file.read_bytes() for file in origin.iterdir()}
    recolour = call("fs_edit_file", path="main.js", old="0xff0000", new="0x0000ff")
    result, model = await commission(["Done.", recolour, "Blue."], "Make it blue.", origin=origin)
    assert result.status == "completed"
    assert "as it was before" in model.requests[1].messages[-1].text
    assert "0x0000ff" in (out / "main.js").read_text()
    assert {file: file.read_bytes() for file in origin.iterdir()} == before


async def test_a_gate_that_the_brief_asks_for_may_not_be_skipped(commission, out, tiny):
    result, _ = await commission(["Done."], "加上经济系统", origin=tiny(), max_turns=1)
    assert result.status == "failed"
    assert (statuses(out)["economy"], statuses(out)["couplings"]) == ("fail", "skipped")


@pytest.mark.parametrize(
    ("brief", "require", "gates"),
    [
        ("Snake.", [], []),
        ("Snake.", ["couplings"], ["couplings"]),
        ("A bakery business sim.", [], ["couplings", "economy"]),
        ("奶茶店经营游戏", [], ["couplings", "economy"]),
    ],
)
def test_gates_are_required_by_the_brief_or_by_name(brief, require, gates):
    started = Started("game", labels=GameRequest(require=require).labels(brief))
    assert GameRequest.of(started).require == gates


async def test_the_writer_can_change_only_the_games_own_files(commission, out, tiny):
    paths = ["index.html", "src/../surefoot/host.js", "surefoot/probe/watch.js", "Verdict.json"]
    paths += ["data/balance.golden.json", "../outside.js"]
    attempts = [write(path, "forged") for path in paths]
    attempts += [call("make_asset", path="verdict-shots/a.png", look={})]
    attempts += [call("set_table", path="making.json", rows={})]
    _, model = await commission([attempts, "Done."], origin=tiny({"width": 0}), max_turns=2)
    assert [each.text[:7] for each in outcomes(model.requests[-1])] == ["Refused"] * len(attempts)
    assert b"forged" not in (out / "surefoot" / "host.js").read_bytes()


async def test_a_folder_that_holds_anything_is_left_alone(commission, out):
    out.mkdir()
    (out / "diary.txt").write_text("mine")
    with pytest.raises(BadInput, match="is not empty"):
        await commission([])
    assert [file.name for file in out.iterdir()] == ["diary.txt"]
