"""The model is scripted throughout. Chromium is real."""

import json
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from forked import Forked
from support import heard, outcomes, wait_for

from surefoot.testing import Fault, LoopbackProvider, Reply, call

MODEL = "anthropic/claude-sonnet-5-5"
NOT_SOURCES = {"index.html", "surefoot", "making.json", "trace.jsonl", "best-so-far", "last-draft"}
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


def unpassed(folder):
    return {gate: status for gate, status in statuses(folder).items() if status != "pass"}


def sources(folder):
    names = {file.name for file in folder.iterdir()} - NOT_SOURCES - {"verdict.json"}
    return {name: (folder / name).read_bytes() for name in names}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def point_at(monkeypatch):
    def point_at(provider):
        monkeypatch.setenv("SUREFOOT_MODEL", MODEL)
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)

    return point_at


@pytest.fixture
def new_game(served, out):
    """Runs the writer on the server, and returns the result and the provider."""

    def new_game(script, brief="A game.", window=200_000, origin=None, **limits):
        with LoopbackProvider(script, window) as provider:
            form = {"model": MODEL, "base_url": provider.url}
            served.api.put("/model", json=form).raise_for_status()
            served.api.patch("/config", json={"runtime.contextWindow": window}).raise_for_status()
            game = {"brief": brief, "folder": str(out), "origin": origin and str(origin), **limits}
            receipt = served.api.post("/games", json=game).raise_for_status().json()
            return served.settle(receipt["conversation"]), provider

    return new_game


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
        log = out.with_name("log")
        first = Forked(["game", "new", "A game.", "--out", out], stdout=log, stderr=log)
        wait_for(lambda: waiting.is_set() or first.poll() is not None, 300)
        first.kill()
        first.wait()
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


def test_the_scaffold_fails_untouched_and_the_work_fits_a_small_window(new_game, out):
    asked = call("search_docs", query="tween yoyo repeat")
    result, provider = new_game([asked, *["Done."] * 4], "A tycoon game.", window=8192)
    assert result["status"] == "failed"
    assert [statuses(out)[gate] for gate in ("boots", "draws", "ends")] == ["pass", "fail", "fail"]
    assert "[tweens/SKILL.md]" in heard(provider.requests[1])
    assert all(request.system for request in provider.requests), "nothing had to be summarised"


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ({"max_turns": 2}, "turn limit (2)"),
        ({"max_total_tokens": 150}, "150 tokens"),
        ({"max_cost_usd": 0.01}, "$0.01"),
        ({"max_seconds": 1e-6}, "time limit"),
        ({}, "No progress"),
    ],
)
def test_each_breaker_ends_the_run_with_a_failed_verdict(new_game, out, tiny, limit, said):
    def script(_):
        return call("fs_list_dir")

    # A game with no valid game.json is judged without a browser.
    result, _ = new_game(script, origin=tiny({"width": 0}), **limit)
    verdict = read_json(out / "verdict.json")
    assert (result["status"], verdict["passed"]) == ("failed", False)
    assert said in result["reason"]
    assert said in verdict["reason"]


def test_going_back_to_the_best_version_spares_the_users_own_files(new_game, out, tiny):
    def script(_):
        (out / "notes.txt").write_text("mine")
        return [write("game.json", "{"), call("make_asset", path="a.png", look={})]

    new_game(script, origin=tiny(top="let = = 1;"), max_turns=1)
    assert read_json(out / "game.json")["title"] == "Tiny"
    assert not (out / "a.png").exists()
    assert (out / "notes.txt").read_text() == "mine"


def test_going_back_to_the_best_version_loses_no_edit_by_hand(new_game, out, tiny):
    (origin := tiny(top="let = = 1;")).joinpath("notes.txt").write_text("old")

    def script(request):
        if not outcomes(request):
            return write("game.json", "{")
        (out / "notes.txt").write_text("mine")
        (out / "game.json").write_text("{ mine too")
        return call("fs_list_dir", path=".")

    result, _ = new_game(script, origin=origin, max_turns=2)
    assert read_json(out / "game.json")["title"] == "Tiny"
    assert (out / "notes.txt").read_text() == "mine"
    assert (out / "last-draft/game.json").read_text() == "{ mine too"
    assert "last-draft/" in result["reason"]


def test_a_game_can_neither_load_nor_carry_off_a_file_with_secrets(new_game, out, tiny):
    origin = tiny(top="throw Error(await (await fetch('prod.env')).text());")
    (origin / "prod.env").write_text("TOKEN=heron")
    copied = []

    def script(_):
        copied.append((out / "prod.env").exists())
        (out / "prod.env").write_text("TOKEN=heron")
        return call("play", inputs=[{"wait": 1}])

    _, provider = new_game(script, origin=origin, max_turns=2)
    [played] = outcomes(provider.requests[-1])
    assert "heron" not in played.text and "prod.env" in played.text and not copied[0]


@pytest.mark.parametrize("ending", ["failed", "cancelled"])
def test_a_run_that_is_cut_short_leaves_its_best_version_beside_its_draft(
    new_game, served, out, tiny, ending
):
    def script(request):
        if not outcomes(request):
            return [write("game.json", "{"), call("check"), write("worse.js", "")]
        if ending == "cancelled":
            [listing] = served.api.get("/conversations").json()
            served.api.post(f"/cancel/{listing['id']}").raise_for_status()
        return Fault(401, "The key has expired.")

    result, _ = new_game(script, origin=(origin := tiny(top="let = = 1;")))
    assert result["status"] == ending

    best = out / "best-so-far"
    assert sources(best) == sources(origin)
    assert statuses(best)["schema"] == "pass"
    assert (best / "index.html").exists()
    assert set(sources(out)) == {"game.json", "main.js", "worse.js"}
    assert (out / "game.json").read_text() == "{"


def test_deleting_the_conversation_erases_the_stored_versions(new_game, served, tiny):
    result, _ = new_game(["Done."], origin=tiny({"width": 0}), max_turns=1)
    served.api.delete(f"/conversations/{result['conversation']}").raise_for_status()
    with closing(sqlite3.connect(served.home / "surefoot.db")) as sql:
        assert sql.execute("SELECT count(*) FROM blobs").fetchone() == (0,)


def test_a_fork_of_the_catch_example_completes_only_once_it_is_changed(new_game, out, example):
    origin = example("catch")
    before = sources(origin)
    rename = call("fs_edit_file", path="game.json", old="Catch", new="Fetch")
    result, provider = new_game(["Done.", rename, "Renamed."], "Call it Fetch.", origin=origin)
    assert result["status"] == "completed"
    assert "as it was before" in provider.requests[1].messages[-1].text
    assert read_json(out / "game.json")["title"] == "Fetch"
    assert unpassed(out) == {"couplings": "skipped", "economy": "skipped"}
    assert {file.name: file.read_bytes() for file in origin.iterdir()} == before


def test_the_slide_example_fails_only_a_gate_that_the_brief_asks_for(new_game, out, example):
    result, _ = new_game(["Done."], "加上经济系统", origin=example("slide"), max_turns=1)
    assert result["status"] == "failed"
    assert unpassed(out) == {"couplings": "skipped", "economy": "fail"}


def test_the_writer_can_change_only_the_games_own_files(new_game, out, tiny):
    paths = ["index.html", "src/../surefoot/host.js", "surefoot/probe/report.js", "Verdict.json"]
    paths += ["data/balance.golden.json", "../outside.js"]
    attempts = [write(path, "forged") for path in paths]
    attempts += [call("make_asset", path="verdict-shots/a.png", look={})]
    attempts += [call("set_table", path="making.json", rows={})]
    _, provider = new_game([attempts, "Done."], origin=tiny({"width": 0}), max_turns=2)
    assert [each.text[:7] for each in outcomes(provider.requests[-1])] == ["Refused"] * len(
        attempts
    )
    assert b"forged" not in (out / "surefoot" / "host.js").read_bytes()


def test_a_folder_that_holds_anything_is_left_alone(cli, out):
    out.mkdir()
    (out / "diary.txt").write_text("mine")
    assert "is not empty" in cli("game", "new", "A game.", "--out", out, code=2).stderr
    assert [file.name for file in out.iterdir()] == ["diary.txt"]
