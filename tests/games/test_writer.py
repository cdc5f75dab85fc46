"""The model is scripted throughout. Chromium is real."""

import json
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest
from forked import Forked
from support import heard, outcomes, wait_for

from surefoot.games.sources import sources, version_of
from surefoot.games.spec import SpecFile
from surefoot.games.verdict import Verdict
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.spec_guards import require_asked_for
from surefoot.games.writer.specifying import SpecChange
from surefoot.kernel.errors import BadInput
from surefoot.testing import Fault, LoopbackProvider, Reply, call

MODEL = "anthropic/claude-sonnet-5-5"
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
GARDEN = {
    "things": [{"says": "A walker", "name": "walker", "moves": True}],
    "controls": [{"says": "Right walks", "inputs": ["ArrowRight"], "thing": "walker"}],
    "rules": [{"says": "Seeds grow", "check": "none"}],
    "win": {"says": "Plant, then reach the star", "check": "none"},
    "lose": {"says": "Reach it too soon", "check": "none"},
}
ORCHARD = {
    "things": [
        {"says": "A basket", "name": "basket"},
        {"says": "Apples fall", "name": "apple", "moves": True},
        {"says": "A dragon", "name": "dragon"},
    ],
    "controls": [{"says": "Left moves", "inputs": ["ArrowLeft"], "thing": "basket"}],
    "rules": [],
    "win": {"says": "Catch six", "check": "number", "number": 6},
    "lose": {"says": "Miss one", "check": "none"},
}
CATCH = {
    "title": "Orchard",
    "mode": "catch",
    "player": {"name": "basket", "look": "basket", "color": "brown"},
    "falling": {"name": "apple", "look": "apple", "color": "red"},
    "target": 6,
    "lives": 1,
    "speed": 4,
}
DEAD_KEY = {"says": "Keys move", "inputs": ["a"], "thing": ""}
FINGER = {"says": "A walker", "name": "finger"}
SAME_SPEC = call("spec_change")


def write(path, content):
    return call("fs_write_file", path=path, content=content)


BREAK = write("game.json", "{")
"""A game with no valid game.json is judged without a browser."""


def read_json(file):
    return json.loads(file.read_text())


def unpassed(folder):
    gates = read_json(folder / "verdict.json")["gates"]
    return {gate["name"] for gate in gates if gate["status"] == "fail"}


def passes(folder):
    verdict = read_json(folder / "verdict.json")
    return verdict["passed"] and verdict["version"] == version_of(sources(folder))


def turns(provider):
    return [request for request in provider.requests if request.system]


def as_passed(folder, gates=()):
    """A verdict that speaks for the files spares them the browser."""
    verdict = {"passed": True, "gates": gates, "version": version_of(sources(folder))}
    (folder / "verdict.json").write_text(json.dumps(verdict))
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def good(tiny):
    return as_passed(tiny(files={"spec.json": GARDEN}))


@pytest.fixture
def point_at(monkeypatch):
    def point_at(provider):
        monkeypatch.setenv("SUREFOOT_MODEL", MODEL)
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)

    return point_at


@pytest.fixture
def post(served):
    """Has the server run the writer, and returns the result and the provider."""

    def post(route, script, window=200_000, **body):
        with LoopbackProvider(script, window) as provider:
            form = {"model": MODEL, "base_url": provider.url}
            served.api.put("/model", json=form).raise_for_status()
            served.api.patch("/config", json={"runtime.contextWindow": window}).raise_for_status()
            receipt = served.api.post(route, json=body).raise_for_status().json()
            return served.settle(receipt["conversation"]), provider

    return post


@pytest.fixture
def new_game(post, out):
    usual = {"brief": "A game.", "folder": str(out)}
    return lambda script, **more: post("/games", script, **usual | more)


@pytest.fixture
def change(post):
    def change(folder, script, message="Change it.", **more):
        return post("/games/change", script, message=message, folder=str(folder), **more)

    return change


@pytest.fixture
def send(post):
    def send(result, script, text, **more):
        return post(f"/conversations/{result['conversation']}/messages", script, text=text, **more)

    return send


def test_a_brief_becomes_a_spec_and_a_broken_game_is_repaired_from_the_evidence(cli, out, point_at):
    price = {"price": {"value": 9, "min": 1, "max": 9}}
    script = [
        call("spec", **GARDEN | {"things": []}),
        f"Here it is:\n```json\n{json.dumps(GARDEN)}\n```",
        [
            call("set_table", path="data/balance.json", rows=price),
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
    assert "things: List should have at least 1 item" in heard(provider.requests[1])
    assert "spec, controls: Right walks" in done.stderr
    assert "spec, controls: Right walks" in cli("log", result["conversation"]).stdout
    assert read_json(out / "spec.json") == GARDEN
    assert '"name":"walker"' in heard(turns(provider)[0])
    assert "Hood is not defined" in turns(provider)[2].messages[-1].text
    *_, played, checked = outcomes(last := provider.requests[-1])
    assert '"coins": 2, "seeds": 1' in played.text
    assert checked.text == "The game passes."
    assert [png[:4] for png in last.images.values()] == [b"\x89PNG"] * 2

    assert result["status"] == "completed" and passes(out)
    assert f"-m http.server -b 127.0.0.1 -d {out}" in done.stderr
    [unchecked] = result["warnings"]
    assert "could not be checked: “Seeds grow”" in unchecked
    paths = {each["path"] for each in result["artifacts"]}
    assert {"index.html", "verdict.json", "spec.json", "src/main.js"} <= paths
    assert all((out / shot).is_file() for shot in read_json(out / "verdict.json")["screenshots"])
    assert not (out / "surefoot/draft").exists()
    making = read_json(out / "making.json")
    assert (making["rounds"], making["turns"]) == (2, 6)
    assert making["cost_usd"] == result["usage"]["cost_usd"] > 0
    trace = [json.loads(line) for line in (out / "trace.jsonl").read_text().splitlines()]
    assert sum(event["type"] == "replied" for event in trace) == 6


def test_a_run_with_no_valid_spec_fails_and_a_message_takes_its_brief_up_again(new_game, send):
    result, provider = new_game(["No.", "No.", call("spec", **GARDEN | {"things": [FINGER]})])
    assert (result["status"], turns(provider)) == ("failed", [])
    assert "could not be made into a spec" in result["reason"]

    _, provider = send(result, [call("spec", **GARDEN), Fault(401)], "Try again.")
    assert "A game.\nTry again." in heard(provider.requests[0])


def test_a_small_model_answers_questions_about_a_kit_and_is_held_to_the_brief(new_game, send, out):
    brief = "Catch three plums with a hat in 20 seconds. A dragon breathes on it all."
    words = call("describe", title="Orchard", player="trolley", falling="three plums")
    picture = call("draw", picture="apple", color="purple")
    script = [call("answer", plays_like="Catch falling objects"), words, picture]
    result, provider = new_game(script, brief=brief, window=8192)
    assert (result["status"], turns(provider)) == ("completed", []) and passes(out)
    kit = read_json(out / "kit.json")
    assert (kit["player"]["name"], kit["falling"]["name"]) == ("basket", "plum")
    assert (kit["target"], kit["seconds"]) == (3, 20)
    verdict = read_json(out / "verdict.json")
    failed = [line["says"] for line in verdict["spec"] if line["status"] == "failed"]
    assert (verdict["kit"], failed) == ("catch", ["A dragon breathes on it all"])
    for said in (result["answer"], " ".join(result["warnings"])):
        assert "catch kit" in said and "“A dragon breathes on it all”" in said

    refused, _ = send(result, [], "Add a second player.", window=8192)
    assert refused["status"] == "failed" and "only the kit's settings" in refused["reason"]
    assert passes(out)

    result, _ = send(result, [call("answer", speed="increase")], "Make it faster.", window=8192)
    assert result["status"] == "completed" and passes(out)
    assert "speed: 3 → 4" in result["answer"]
    assert read_json(out / "kit.json") == kit | {"speed": 4}

    add = call("spec_change", things=[{"says": "A moon", "name": "moon"}])
    script = [add, BREAK, *["Done."] * 4, call("catch", title="Moon")]
    result, _ = send(result, script, "Add a moon.")
    assert result["status"] == "failed" and "is not this game" in result["reason"]
    assert passes(out) and "A moon" not in (out / "spec.json").read_text()


def test_a_small_model_is_offered_no_kit_of_which_the_brief_has_no_sign(new_game):
    result, provider = new_game([], brief="推箱子：把两个箱子推到目标点。", window=8192)
    assert (result["status"], provider.requests) == ("failed", [])
    assert "No kit is such a game" in result["reason"]


def test_a_stuck_writer_leaves_its_best_version_and_a_message_goes_on_from_its_draft(
    new_game, send, out
):
    guide = call("search_docs", query="tween yoyo repeat")
    worse = [BREAK, write("worse.js", "")]
    script = [call("spec", **GARDEN), guide, "Done.", worse, *["Done."] * 4]
    result, provider = new_game([*script, call("choose_kit", kit="none")], window=12_000)
    assert result["status"] == "failed" and "No kit stood in" in result["reason"]
    assert "[tweens/SKILL.md]" in heard(turns(provider)[1])
    # The best is the untouched scaffold, which boots and is no game.
    assert {"draws", "ends"} <= unpassed(out) and "boots" not in unpassed(out)
    assert "unchanged after 3 reminders" in read_json(out / "verdict.json")["reason"]
    assert not (out / "worse.js").exists()

    kit = [call("use_kit", kit="catch", settings=x) for x in ({}, {"title": "A"}, CATCH)]
    script = [SAME_SPEC, [call("fs_list_dir"), *kit], Fault(401)]
    _, provider = send(result, script, "Go on.")
    listed, form, refused, used = outcomes(provider.requests[-1])[-4:]
    assert "worse.js" in listed.text
    assert "miss_costs_life" in form.text and "players/win.js" in used.text
    assert "mode: Field required" in refused.text and "miss_costs_life" in refused.text
    assert read_json(out / "surefoot/draft/game.json")["title"] == "Orchard"
    assert len([*out.glob("surefoot/old-drafts/*/worse.js")]) == 1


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
    origin = tiny({"width": 0})
    result, provider = new_game(lambda _: call("fs_list_dir"), origin=str(origin), **limit)
    verdict = read_json(out / "verdict.json")
    assert (result["status"], verdict["passed"]) == ("failed", False)
    assert said in result["reason"] and said in verdict["reason"]
    assert turns(provider) == provider.requests, "a fork gets no spec and no kit"
    assert sources(out) == sources(origin)


@pytest.mark.parametrize("ending", ["stuck", "error", "cancelled"])
def test_a_change_that_fails_leaves_the_game_with_its_own_spec_and_verdict(
    change, send, served, good, ending
):
    def script(request):
        if not request.system:
            return call("spec_change", drop=[3], things=[{"says": "A mole", "name": "mole"}])
        if not outcomes(request):
            return [BREAK, call("check"), call("use_kit", kit="catch", settings=CATCH)]
        if ending == "cancelled":
            [listing] = served.api.get("/conversations").json()
            served.api.post(f"/cancel/{listing['id']}").raise_for_status()
        return "Done." if ending == "stuck" else Fault(401, "The key has expired.")

    before = sources(good)
    result, provider = change(good, script, "A mole in place of the seed.")
    assert result["status"] == ("cancelled" if ending == "cancelled" else "failed")
    assert ending != "stuck" or "schema: game.json" in result["reason"]
    assert "A mole" in heard(last := provider.requests[-1]) and "Seeds grow" not in heard(last)
    assert "code of its own" in outcomes(last)[-1].text
    assert sources(good) == before and passes(good) and (good / "index.html").exists()

    assert "game.json" not in [each["path"] for each in result["artifacts"]]

    # The next change begins from the game and its spec, which the user may have edited.
    if is_edited := ending == "cancelled":
        (good / "spec.json").write_text(json.dumps(GARDEN | {"rules": []}))
        as_passed(good)
    script = [SAME_SPEC, call("fs_read_file", path="game.json"), Fault(401)]
    _, provider = send(result, script, "Something else.")
    asked = heard(provider.requests[0])
    assert "A walker" in asked and "A mole" not in asked
    assert ("Seeds grow" in asked) != is_edited
    assert "Tiny" in outcomes(provider.requests[-1])[-1].text


def test_a_killed_change_leaves_the_game_playable_and_keeps_others_out_until_it_ends(
    cli, good, point_at
):
    waiting, killed = threading.Event(), threading.Event()

    def script(request):
        if not request.system:
            return SAME_SPEC
        if not any(isinstance(message, Reply) for message in request.messages):
            return [BREAK, call("check")]
        waiting.set()
        killed.wait()
        return "It works."

    with LoopbackProvider(script) as provider:
        point_at(provider)
        log = good.with_name("log")
        first = Forked(["game", "change", good, "Change it."], stdout=log, stderr=log)
        wait_for(lambda: waiting.is_set() or first.poll() is not None, 300)
        first.kill()
        first.wait()
        killed.set()
        assert passes(good)
        assert "has not finished" in cli("game", "change", good, "Other.", code=2).stderr
        result = cli("resume", "-o", "json", code=1).json
        assert (
            "Try again with" in cli("game", "change", good, "X.", "--max-turns", 1, code=1).stderr
        )

    assert "the game as it was, which passes" in result["reason"] and passes(good)
    assert sum(not request.system for request in provider.requests) == 2


def test_a_change_completes_only_once_it_is_made_and_loses_no_edit_by_hand(change, example):
    out = as_passed(example("catch"))
    before = sources(out)
    rename = call("fs_edit_file", path="game.json", old="Catch", new="Fetch")
    steps = iter(["Done.", rename, None, call("fs_read_file", path="game.json"), rename, "Done."])

    def script(request):
        if not request.system:
            return SAME_SPEC
        if step := next(steps):
            return step
        (out / "notes.txt").write_text("mine")
        (out / "game.json").write_text(json.dumps(read_json(out / "game.json") | {"by": "me"}))
        return "Renamed."

    result, provider = change(out, script)
    assert result["status"] == "completed" and passes(out)
    assert "as it was before" in turns(provider)[1].messages[-1].text
    assert "edited game.json by hand" in turns(provider)[3].messages[-1].text
    assert read_json(out / "game.json").items() >= {"title": "Fetch", "by": "me"}.items()
    assert (out / "notes.txt").read_text() == "mine"
    kept = read_json(out / "surefoot/old-versions/1/game.json")
    assert (kept["title"], kept["by"]) == (json.loads(before["game.json"])["title"], "me")


def test_only_the_writers_change_to_what_the_game_loads_counts(good):
    (draft := Draft(good)).restart()
    (draft.folder / "NOTES.md").write_text("It is faster now.")
    (good / "main.js~").write_text("An editor's.")
    draft.take_hand_edits()
    assert not draft.has_change(sources(draft.folder))
    assert draft.has_change(sources(draft.folder) | {"main.js": b""})


def test_a_version_is_published_whole_or_not_at_all_and_links_stay(good, tmp_path):
    (good / "main.js").rename(good / "v2.js")
    (good / "main.js").symlink_to("v2.js")
    (good / "textures").symlink_to(tmp_path)
    (draft := Draft(good)).restart()
    (draft.folder / "v2.js").write_text("new")
    before, files, verdict = sources(good), sources(draft.folder), Verdict(passed=True, gates=[])
    with pytest.raises(BadInput, match=r"textures/rock\.png leads through a link"):
        draft.publish(files | {"textures/rock.png": b""}, verdict)
    assert sources(good) == before
    assert draft.publish(files, verdict) and sources(good) == files
    assert (good / "main.js").is_symlink() and files["main.js"] == b"new"
    assert sources(good / "surefoot/old-versions/1") == before


def test_a_required_gate_may_not_be_skipped(change, tiny):
    skipped = {"name": "economy", "layer": "rich", "status": "skipped", "evidence": "None."}
    folder = as_passed(tiny(), [skipped])
    result, _ = change(folder, ["Done."], require=["economy"], max_turns=1)
    assert result["status"] == "failed" and passes(folder)
    assert "economy: None. They are required." in result["reason"]


def test_a_message_changes_only_the_lines_that_it_names():
    spec = SpecFile(**ORCHARD, left_out=["A dragon", "Miss one"])
    dragon, apples = ORCHARD["things"][2], {"says": "Two apples", "name": "Apple", "count": 2}
    changed = SpecChange(drop=[1], things=[apples, dragon]).applied_to(spec)
    assert [thing.says for thing in changed.things] == ["Two apples", "A dragon"]
    assert (changed.controls, changed.win) == (spec.controls, spec.win)
    assert changed.left_out == ["Miss one"]


@pytest.mark.parametrize(
    ("message", "change", "refusal"),
    [
        ("Make it faster.", {"drop": [3]}, "does not speak"),
        ("No dragons.", {"drop": [3]}, None),
        ("Make it 20.", {"win": {"says": "Catch 20", "check": "number", "number": 20}}, None),
        ("Catch faster.", {"win": {"says": "Catch six", "check": "none"}}, "no longer be checked"),
        ("Left is slow.", {"drop": [4], "controls": [DEAD_KEY]}, "controls: at least one"),
        ("让它快一点", {"drop": [5]}, "does not speak"),
        ("不要球了", {"drop": [5]}, None),
        ("去掉得分", {"drop": [5]}, None),
    ],
)
def test_a_line_goes_only_if_the_message_speaks_of_it(message, change, refusal):
    rule = {"says": "点一下球就得分", "check": "scores", "thing": "finger", "other": "球"}
    spec = SpecFile(**ORCHARD | {"rules": [rule]})
    with pytest.raises(BadInput, match=refusal) if refusal else nullcontext():
        require_asked_for(spec, SpecChange(**change).applied_to(spec), message)


def test_a_game_can_neither_load_nor_carry_off_a_file_with_secrets(new_game, out, tiny):
    origin = tiny(
        {"entry": "absent.js"},
        top="throw Error(await (await fetch('prod.env')).text());",
        files={"prod.env": "TOKEN=heron"},
    )
    copied = []

    def script(request):
        if outcomes(request):
            return Fault(401)
        copied.extend(out.rglob("prod.env"))
        (out / "surefoot/draft/prod.env").write_text("TOKEN=heron")
        mend = call("fs_edit_file", path="game.json", old="absent.js", new="main.js")
        return [mend, call("play", inputs=[{"wait": 1}])]

    _, provider = new_game(script, origin=str(origin))
    _, played = outcomes(provider.requests[-1])
    assert "heron" not in played.text and "prod.env" in played.text and not copied


def test_the_writer_can_change_only_the_games_own_files(change, good):
    paths = ["index.html", "src/../surefoot/host.js", "Verdict.json", "Spec.json"]
    paths += ["data/balance.golden.json", "../../main.js", "prod.env", "textures/rock.png"]
    (good / "textures").symlink_to(good.parent)
    attempts = [write(path, "forged") for path in paths]
    attempts += [call("make_asset", path="verdict-shots/a.png", look={})]
    attempts += [call("set_table", path="spec.json", rows={})]
    result, provider = change(good, [*[call("spec_change", drop=[3])] * 3, attempts, Fault(401)])
    assert "The spec stays as it was" in " ".join(result["warnings"])
    assert "Seeds grow" in heard(turns(provider)[0])
    assert {each.text[:7] for each in outcomes(provider.requests[-1])} == {"Refused"}
    assert passes(good)


def test_a_folder_that_holds_anything_else_is_left_alone(cli, out):
    out.mkdir()
    (out / "diary.txt").write_text("mine")
    assert "is not empty" in cli("game", "new", "A game.", "--out", out, code=2).stderr
    assert "has no game.json" in cli("game", "change", out, "Faster.", code=2).stderr
    assert [file.name for file in out.iterdir()] == ["diary.txt"]
