import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from docx import Document
from support import heard, of_type, outcomes, rungs

from surefoot import Harness, SurefootError
from surefoot.testing import Reply, ScriptedModel, call

VERDICT = {
    "type": "object",
    "properties": {"score": {"type": "integer", "maximum": 5}},
    "required": ["score"],
}


@pytest.fixture
def declare(home):
    def declare(*guarantees, tools="fs_write_file, write_document, fs_list_dir, shell"):
        (home / "agents").mkdir(exist_ok=True)
        lines = "".join(f"  - {json.dumps(each)}\n" for each in guarantees)
        text = f"---\ntools: {tools}\nguarantees:\n{lines}---\nWork."
        (home / "agents" / "clerk.md").write_text(text)

    return declare


@pytest.fixture
def run(start):
    async def run(script, **options):
        harness, model = await start(script)
        result = await harness.run("Go", agent="clerk", **options)
        return result, await harness.log(result.conversation), model

    return run


@pytest.mark.parametrize(
    ("path", "reply", "saved"),
    [
        ("out/notes.md", "Sure!\n\n# Notes\n\nMilk.", "# Notes\n\nMilk.\n"),
        ("rows.csv", "Run:\n```sh\nmake all the rows\n```\n```csv\na,b\n```", "a,b\n"),
        ("data.json", '{"a": 1}', '{"a": 1}'),
    ],
)
async def test_a_file_that_the_model_only_recites_is_saved_for_it(
    declare, run, workspace, path, reply, saved
):
    declare({"file": path})
    result, log, model = await run(lambda request: reply)
    assert (result.status, [a.path for a in result.artifacts]) == ("completed", [path])
    assert rungs(log, "FileExists") == ["remind", "force", "do"]
    assert [tool.name for tool in model.requests[2].tools] == ["fs_write_file"]
    assert (workspace / path).read_text() == saved


async def test_a_declared_document_is_a_real_one(declare, run, workspace):
    declare({"file": "report.docx"})
    result, _, _ = await run(lambda request: "# 报告\n\n三月运送了 4,200 人。")
    assert result.status == "completed"
    assert "三月运送了 4,200 人。" in [
        p.text for p in Document(workspace / "report.docx").paragraphs
    ]


@pytest.mark.parametrize(
    "reply", ["It is all done.", "Sorry, I cannot. " * 30, "```sh\n# make it\ntouch notes.md\n```"]
)
async def test_talk_never_passes_for_the_file_and_nor_does_an_empty_one(
    declare, run, workspace, reply
):
    declare({"file": "notes.md"})
    (workspace / "notes.md").touch()
    result, log, _ = await run(lambda request: reply)
    assert (result.status, rungs(log, "FileExists")) == ("failed", ["remind", "force", "fail"])
    assert "notes.md is empty" in result.reason


async def test_a_model_that_cooperates_is_told_at_the_start_and_climbs_nothing(declare, run):
    declare({"schema": VERDICT}, {"file": "a.txt"}, {"tool": "fs_list_dir"})
    work = [call("fs_write_file", path="a.txt", content="A"), call("fs_list_dir")]
    result, log, model = await run([work, '{"score": 4}'])
    assert (result.status, result.answer, of_type(log, "climbed")) == (
        "completed",
        '{"score": 4}',
        [],
    )
    assert all(word in heard(model.requests[0]) for word in ("a.txt", "fs_list_dir", '"maximum"'))
    assert "give_answer" not in [tool.name for tool in model.requests[0].tools]


async def test_a_declared_command_and_the_users_each_run_once_a_check(declare, run, workspace):
    declare({"command": "test -f done"})
    script = ["Finished.", call("fs_write_file", path="done", content="x"), "Finished."]
    result, log, _ = await run(script, must_pass=["echo >> tally"])
    assert (result.status, rungs(log, "MustPass")) == ("completed", ["remind"])
    assert (workspace / "tally").read_text() == "\n"


async def test_a_child_is_held_to_its_files_guarantees(declare, start):
    declare({"command": "false"})
    delegate = call("delegate_task", profile="clerk", task="Do it.")
    harness, model = await start(
        lambda request: "Done." if request.system == "Work." or outcomes(request) else delegate
    )
    result = await harness.run("Go")
    assert [run.status for run in result.runs] == ["completed", "failed"]
    assert "`false` must pass" in outcomes(model.requests[-1])[0].text


@pytest.mark.parametrize(
    ("entry", "last", "status"),
    [
        ({"tool": "fs_list_dir"}, "do", "completed"),
        ({"tool": "fs_write_file"}, "fail", "failed"),
        ({"tool": "fs_write_file", "arguments": {"path": "a", "content": "b"}}, "do", "completed"),
    ],
)
async def test_a_tool_is_called_for_the_model_if_its_arguments_are_known(
    declare, run, entry, last, status
):
    declare(entry)
    result, log, _ = await run(lambda request: "I called it.")
    assert (result.status, rungs(log, "ToolCalled")) == (status, ["remind", "force", last])


async def test_a_call_counts_only_with_the_declared_arguments(declare, run):
    declare({"tool": "fs_write_file", "arguments": {"path": "a"}})
    wrong, right = (call("fs_write_file", path=path, content="x") for path in "ba")
    result, log, _ = await run([wrong, "Done.", right, "Done."])
    assert (result.status, rungs(log, "ToolCalled")) == ("completed", ["remind"])


async def test_a_call_for_the_model_needs_approval_and_a_refusal_is_final(
    declare, start, workspace
):
    declare({"tool": "shell", "arguments": {"command": "touch ran"}})
    harness, _ = await start(lambda request: "Done.")
    waiting = await harness.run("Go", agent="clerk")
    await harness.answer(waiting.conversation, waiting.cards[0].id, "no")
    result = await harness.resume(waiting.conversation)
    assert (result.status, len(result.cards)) == ("failed", 1)
    assert "The user refused" in result.reason
    assert not (workspace / "ran").exists()


async def test_a_call_that_failed_midway_is_not_repeated_by_the_harness(declare, run, workspace):
    command = "echo >> tally; false"
    declare({"tool": "shell", "arguments": {"command": command}})
    result, _, _ = await run([call("shell", command=command), *["Done."] * 3], yes=True)
    assert (result.status, (workspace / "tally").read_text()) == ("failed", "\n")


@pytest.mark.parametrize(
    "reply",
    [
        '```json\n{"score": 4}\n```',
        'As [1] says, {it} is good:\n{"score": 4}\nAnything else?',
        'Draft: {"score": 1}. 最终：{"score": 4}。',
    ],
)
async def test_json_amid_prose_is_unwrapped_with_no_further_turn(declare, run, reply):
    declare({"schema": VERDICT})
    result, log, _ = await run([reply])
    assert (result.status, result.answer) == ("completed", '{"score": 4}')
    assert rungs(log, "AnswerFits") == ["do"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ('{"score": 9}', "score: 9 is greater than the maximum of 5"),
        ('{"score": NaN}', "is not JSON"),
        ('{"old": {"score": 4}}', "'score' is a required property"),
        ('{"rows": [{"score": 4}, {"sco', "is not JSON"),
    ],
)
async def test_an_answer_that_never_fits_fails_with_the_fault(declare, run, reply, said):
    declare({"schema": VERDICT})
    result, log, _ = await run(lambda request: reply)
    assert rungs(log, "AnswerFits") == ["remind", "remind", "force", "fail"]
    assert result.status == "failed" and said in result.reason


async def test_a_schema_that_refers_to_itself_can_be_forced_as_a_tool(declare, run):
    leaf = {"anyOf": [{"$ref": "#"}, {"$ref": "#/$defs/n"}]}
    declare({"schema": {"type": "array", "items": leaf, "$defs": {"n": {"type": "integer"}}}})
    tries = [call("give_answer", answer=[["x"]]), call("give_answer", answer="[1, [2]]")]
    result, _, model = await run([*["Hm."] * 3, *tries, "Done."])
    assert (result.status, result.answer) == ("completed", "[1, [2]]")
    assert model.requests[3].force
    assert [each.error for each in outcomes(model.requests[-1])] == [True, False]


async def test_what_a_halted_run_last_said_is_not_taken_for_its_answer(declare, run):
    declare({"schema": VERDICT})
    result, _, _ = await run([Reply('So far {"score": 1}', (call("fs_list_dir"),))], max_turns=1)
    assert result.status == "failed"


async def test_a_schemas_file_is_read_again_when_it_changes(declare, start, home):
    declare({"schema": "shape.json"})
    harness, _ = await start(lambda request: "7")
    for kind, status in [("integer", "completed"), ("string", "failed")]:
        (home / "agents" / "shape.json").write_text(json.dumps({"type": kind}), "utf-8-sig")
        assert (await harness.run("Go", agent="clerk")).status == status


async def test_a_ref_fetches_nothing(declare, start, home):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)

    asked = []
    (home / "any.json").write_text("{}")
    harness, _ = await start([])
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/s.json"
        try:
            for schema in [
                {"properties": {"a": {"$ref": url}}},
                {"$id": url, "items": {"$ref": "other.json"}},
                {"$ref": (home / "any.json").as_uri()},
                {"$ref": "#/parts/a", "parts": {"a": {"$ref": url}}},
            ]:
                declare({"schema": schema})
                with pytest.raises(SurefootError, match="nothing is fetched"):
                    await harness.run("Go", agent="clerk")
        finally:
            server.shutdown()
    assert asked == []


async def test_a_restart_repeats_no_rung(declare, start):
    declare({"file": "a.md"}, {"tool": "shell"})
    async with Harness(model=ScriptedModel(["No.", call("shell", command="true")])) as first:
        conversation = (await first.run("Go", agent="clerk")).conversation
    harness, _ = await start(lambda request: "# A\n\nText.")
    assert (await harness.resume(conversation, yes=True)).status == "completed"
    assert rungs(await harness.log(conversation), "FileExists") == ["remind", "force", "do"]


async def test_a_guarantee_that_could_never_work_is_refused_by_name(declare, start):
    harness, _ = await start([])
    for entry, said in [
        ({"files": "a"}, "files is unknown. Use file, command, tool, arguments, schema"),
        ({"file": "a", "command": "b"}, "give one of"),
        ({"file": "../a.md"}, "inside the workspace"),
        ({"file": "*.md"}, "should name one file"),
        ({"file": "a.docx"}, "Add write_document to tools"),
        ({"command": " "}, "command"),
        ({"tool": "shell"}, "does not have shell"),
        ({"schema": {"type": "text"}}, r"not a usable JSON Schema: at \$.type"),
        ({"schema": {"$ref": "#/$defs/gone"}}, "is not in the schema itself"),
        ("a.md", "expected `name: value`"),
    ]:
        declare(entry, tools="fs_list_dir")
        with pytest.raises(SurefootError, match=rf"clerk\.md, guarantee 1: .*{said}"):
            await harness.run("Go", agent="clerk")


@pytest.mark.parametrize(
    ("format", "wrong", "right"),
    [
        ("date", "soon", "2030-01-07"),
        ("date-time", "soon", "2030-01-07T10:30:00Z"),
        ("time", "25:00", "10:30:00+08:00"),
    ],
)
async def test_a_schemas_formats_are_checked(declare, run, format, wrong, right):
    declare({"schema": {"type": "string", "format": format}})
    result, _, _ = await run([json.dumps(wrong), json.dumps(right)])
    assert (result.status, result.answer) == ("completed", json.dumps(right))
