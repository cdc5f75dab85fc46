"""A log holds the names of guarantees, notes and labels, so these tests spell them out."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import docx
import pytest
from store.release_midway import BROKEN_GAME, CHANGES, CHAT, FERRY, HARBOUR, ORCHARD, serving
from support import agents, asked, cast, heard, of_type, outcomes, wait_for

from surefoot.testing import LoopbackProvider, call

FOLDERS = sorted(Path(__file__).with_name("released_midway").iterdir())
DECLARED = [
    *[("FileExists", rung) for rung in ("remind", "force", "do")],
    *[("ToolCalled", rung) for rung in ("remind", "force", "do")],
    *[("AnswerFits", rung) for rung in ("remind", "remind", "force", "do")],
]


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def released(request):
    return request.param


def unpack(released, home):
    shutil.copytree(released, home, dirs_exist_ok=True)
    # The real page is build output. Nothing here loads it.
    (home / "workspaces" / "game" / "index.html").write_text("<!doctype html>")
    # Its tasks worked in /tmp, where their sandbox would meet the files of every other test.
    (folder := home.with_name("project")).mkdir()
    with closing(sqlite3.connect(home / "surefoot.db")) as sql, sql:
        sql.execute(
            "update conversations set workspace = ? where workspace = '/tmp'", [str(folder)]
        )
        sql.execute("update events set body = replace(body, ?, ?)", ['"/tmp"', f'"{folder}"'])
    return json.loads((home / "contents.json").read_text())


@pytest.fixture
def resume(released, home, start):
    """Gives the result, the model, the events that were stored, and those that are new."""
    ids = unpack(released, home)

    async def resume(name, script, **options):
        harness, model = await start(script)
        stored = await harness.log(ids[name])
        result = await harness.resume(ids[name], **options)
        return result, model, stored, (await harness.log(ids[name]))[len(stored) :]

    return resume


@pytest.fixture(scope="module")
def served(released, tmp_path_factory):
    user = tmp_path_factory.mktemp("user")
    ids = unpack(released, user / "data")
    with (
        LoopbackProvider(lambda request: "Ibis.") as provider,
        serving(user / "data", user, provider) as client,
    ):
        yield client, ids


def ladder(log):
    return [(event["guarantee"], event["rung"]) for event in of_type(log, "climbed")]


def notes(log, topic):
    return [event["data"] for event in of_type(log, "noted") if event["topic"] == topic]


def topics(log):
    return {event["topic"] for event in of_type(log, "noted")}


async def test_a_writer_that_was_reminded_is_forced_next_and_its_document_arrives(resume, home):
    script = cast(main="Ok.", writer=["I will.", "I will.", FERRY])
    result, model, stored, new = await resume("writer", script)
    assert ladder(stored)[-1] == ("DocumentWritten", "remind")
    # It saves the prose, adds the file that was left out, and reports.
    assert ladder(new) == [
        ("DocumentWritten", "force"),
        *[("DocumentWritten", "do")] * 3,
        ("ChoiceDelivered", "do"),
    ]
    assert [request.force for request in asked(model, "writer")] == [False, True]
    assert (result.status, agents(result)) == ("completed", ["main", "material", "writer"])
    assert "报告.docx" in result.answer
    [report] = (home / "workspaces").glob("*/报告.docx")
    assert {FERRY, ORCHARD} <= {paragraph.text for paragraph in docx.Document(report).paragraphs}


async def test_a_digest_goes_on_with_the_file_that_was_not_yet_asked_about(resume):
    result, model, stored, new = await resume("material", cast(main="Ok.", alone="Hm."))
    assert ladder(stored) == [("MaterialsOrganised", "do"), ("DigestCoversEveryFile", "do")]
    assert ladder(new) == [
        *[("DigestCoversEveryFile", "do")] * 2,
        *[("DeliverablesOffered", rung) for rung in ("remind", "force", "do")],
    ]
    [question] = asked(model, "alone")
    assert HARBOUR in heard(question)
    digest = of_type(new, "ended")[0]["answer"]
    assert "Riverside: 918." in digest and HARBOUR in digest
    assert not digest.isascii()  # The files are English, so only the label says to use Chinese.
    assert (result.status, agents(result)) == ("waiting", ["main", "material"])
    assert [card.status for card in result.cards if card.kind == "choice"] == ["waiting"]


async def test_a_command_that_had_two_reminders_gets_one_more_and_fails_the_run(resume):
    result, model, stored, new = await resume("must_pass", cast(main="Done."))
    assert ladder(stored) == [("MustPass", "remind")] * 2
    assert ladder(new) == [("MustPass", "remind"), ("MustPass", "fail")]
    assert (result.status, len(model.requests)) == ("failed", 2)
    assert "test -e done.txt" in result.reason


async def test_a_command_that_had_two_reminders_can_still_come_to_pass(resume):
    script = ["Done.", call("fs_write_file", path="done.txt", content="x"), "Done."]
    result, _, _, new = await resume("must_pass", script)
    assert (result.status, ladder(new)) == ("completed", [("MustPass", "remind")])


@pytest.mark.parametrize(("name", "climbed"), [("file", 2), ("tool", 4), ("schema", 7)])
async def test_declared_guarantees_go_on_from_the_rung_where_they_stood(resume, name, climbed):
    def script(request):
        forced = request.force and request.tools[0].name == "give_answer"
        return call("give_answer", version="1.0") if forced else CHANGES

    result, model, stored, new = await resume(name, script)
    assert (ladder(stored), ladder(new)) == (DECLARED[:climbed], DECLARED[climbed:])
    assert model.requests[0].force == (name == "file")
    called = [event["call"]["name"] for event in of_type(stored + new, "called")]
    assert called == ["fs_write_file", "fs_list_dir"]
    assert (result.status, json.loads(result.answer)) == ("completed", {"version": "1.0"})
    assert [artifact.path for artifact in result.artifacts] == ["CHANGELOG.md"]


async def test_a_typed_run_is_held_to_its_stored_schema_with_the_reminder_that_is_left(resume):
    script = ["Some.", "Some.", call("give_answer", answer=[1, 2]), "Given."]
    result, _, stored, new = await resume("typed", script)
    assert ladder(stored) == [("AnswerFits", "remind")]
    assert ladder(new) == [("AnswerFits", rung) for rung in ("remind", "force", "do")]
    assert (result.status, json.loads(result.answer)) == ("completed", [1, 2])


async def test_a_squad_goes_on_with_its_second_stage_and_keeps_the_first_ones_report(resume):
    result, model, stored, new = await resume("squad", cast(reviewer="Ibis.", general="Stork."))
    assert ladder(stored) == ladder(new) == [("StepsRan", "do")] * 2
    assert agents(result) == ["squad", "explore", "reviewer", "general"]
    _, last = model.requests
    assert "Heron." in heard(last) and "Ibis." in heard(last)
    assert (result.status, result.answer) == ("completed", "Heron.\n\nIbis.\n\nStork.")


async def test_a_checked_game_is_not_checked_again_and_has_two_reminders_left(resume, home):
    result, _, stored, new = await resume("game", [BROKEN_GAME, *["It works."] * 3])
    assert ladder(stored) == [("GatesPass", "remind")]
    assert ladder(new) == [("GatesPass", rung) for rung in ("remind", "remind", "do", "fail")]
    assert [event["error"] for event in of_type(new, "resulted")] == [False]
    # It wrote the same file again, which is neither a new round nor a newly written file.
    assert (topics(stored), topics(new)) == ({"game.round", "game.writes"}, set())
    assert result.status == "failed" and "src/main.js:1 does not parse" in result.reason
    making = json.loads((home / "workspaces" / "game" / "making.json").read_text())
    assert (making["rounds"], making["turns"]) == (1, 6)


async def test_a_task_repeats_its_interrupted_step_and_none_before_it(resume):
    result, _, stored, new = await resume("steps", [])
    assert (result.status, agents(result)[1:]) == ("completed", ["first", "slow", "slow", "last"])
    assert [note["slot"]["step"] for note in notes(new, "workflow.assigned")] == ["slow", "last"]
    assert [note["output"] for note in notes(new, "workflow.exited")] == ["at work", "after heron"]
    once = {"workflow.task", "workflow.cycle_began", "workflow.skipped"}
    only_later = {"workflow.outcome_unknown", "workflow.finalized", "workflow.loop_ended"}
    assert (topics(stored) - topics(new), topics(new) - topics(stored)) == (once, only_later)
    assert set(ladder(new)) == set(ladder(stored)) == {("WorkflowRan", "do"), ("StepRan", "do")}


async def test_a_step_at_an_approval_card_keeps_waiting_and_then_runs_its_command_once(resume):
    waiting, model, _, new = await resume("approval", [])
    assert (waiting.status, model.requests, new) == ("waiting", [], [])
    result, model, _, new = await resume("approval", ["Echoed."], yes=True)
    assert [(card.id, card.status) for card in result.cards] == [(waiting.cards[0].id, "done")]
    assert [outcome.text.split()[-1] for outcome in outcomes(model.requests[0])] == ["approved"]
    assert notes(new, "workflow.finished")[0]["tools_called"] == ["shell"]
    assert (result.status, agents(result)[1:]) == ("completed", ["implement", "coder"])


def test_a_server_finishes_the_interrupted_task_unasked_and_shows_all_of_it(served):
    client, ids = served
    path = f"/api/tasks/{ids['steps']}"
    wait_for(lambda: client.get(path).json()["task"]["status"] not in ("interrupted", "running"))
    view = client.get(path).json()
    assert (view["task"]["status"], view["task"]["cycle"]) == ("completed", 1)
    assert {step["id"]: step["status"] for step in view["steps"]}["never"] == "skipped"
    assert [(run["step"], run["status"]) for run in view["runs"]] == [
        ("first", "succeeded"),
        ("slow", "interrupted"),
        ("slow", "succeeded"),
        ("last", "succeeded"),
    ]
    log = "\n".join(piece["text"] for piece in client.get(f"{path}/log").json()).splitlines()
    printed = ["heron", "at work", "at work", "after heron"]
    assert [line for line in log if line in printed] == printed


def test_a_server_shows_the_open_approval_and_the_trigger(served):
    client, ids = served
    [approval] = client.get(f"/api/tasks/{ids['approval']}").json()["approvals"]
    assert "echo approved" in approval["title"]
    [trigger] = client.get("/api/resources/trigger").json()
    assert trigger["metadata"]["name"] == "leap"
    assert trigger["spec"] == {
        "cron": {"schedule": "0 3 29 2 *", "timezone": "Asia/Shanghai"},
        "action": {"workflow": "steps", "workspace": "here", "start": False},
        "concurrencyPolicy": "Replace",
    }


def test_a_chat_apps_resent_history_finds_its_conversation(served):
    client, ids = served
    more = [{"role": "assistant", "content": "Heron."}, {"role": "user", "content": "Another."}]
    client.post("/v1/chat/completions", json={"model": "general", "messages": [*CHAT, *more]})
    # Without the bookmark, the history would be imported as a new conversation.
    assert client.get(f"/api/conversations/{ids['chat']}").json()["answer"] == "Ibis."
