import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import heard, of_type, outcomes

from surefoot import SurefootError
from surefoot.testing import call


async def test_a_model_that_cooperates_is_told_at_the_start_and_climbs_nothing(declare, run):
    declare(
        {"schema": {"properties": {"score": {"maximum": 5}}}},
        {"file": "a.txt"},
        {"tool": "fs_list_dir"},
    )
    work = [call("fs_write_file", path="a.txt", content="A"), call("fs_list_dir")]
    result, log, model = await run([work, '{"score": 4}'])
    assert (result.status, result.answer, of_type(log, "climbed")) == (
        "completed",
        '{"score": 4}',
        [],
    )
    assert all(word in heard(model.requests[0]) for word in ("a.txt", "fs_list_dir", '"maximum"'))
    assert "give_answer" not in [tool.name for tool in model.requests[0].tools]


async def test_a_child_is_held_to_its_files_guarantees(declare, start):
    declare({"command": "false"})
    delegate = call("delegate_task", profile="clerk", task="Do it.")
    harness, model = await start(
        lambda request: "Done." if request.system == "Work." or outcomes(request) else delegate
    )
    result = await harness.run("Go")
    assert [run.status for run in result.runs] == ["completed", "failed"]
    assert "`false` must pass" in outcomes(model.requests[-1])[0].text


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


async def test_a_guarantee_that_could_never_work_is_refused_by_name(declare, start):
    harness, _ = await start([])
    for entry, said in [
        (
            {"files": "a"},
            "files is unknown. Use file, command, protect, network, tool, arguments, schema",
        ),
        ({"file": "a", "command": "b"}, "give one of"),
        ({"file": "../a.md"}, "inside the workspace"),
        ({"file": "*.md"}, "should name one file"),
        ({"file": "a.docx"}, "Add write_document to tools"),
        ({"command": " "}, "command"),
        ({"tool": "shell"}, "does not have shell"),
        ({"schema": ["a"]}, r"schema should be a valid dictionary, not \['a'\]\.$"),
        ({"schema": {"type": "text"}}, r"not a usable JSON Schema: at \$.type"),
        ({"schema": {"$ref": "#/$defs/gone"}}, "is not in the schema itself"),
        ("a.md", "expected `name: value`"),
    ]:
        declare(entry, tools="fs_list_dir")
        with pytest.raises(SurefootError, match=rf"clerk\.md, guarantee 1: .*{said}"):
            await harness.run("Go", agent="clerk")
