import json
import subprocess
import sys

import pytest
from support import outcomes

from surefoot.testing import call
from surefoot.tools.mcp.config import Address, Command, configured


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_entries_are_read_as_other_clients_write_them(home, workspace, monkeypatch, encoding):
    monkeypatch.setenv("HOME", "/home/me")
    monkeypatch.setenv("KEY", "k${HOME}")
    monkeypatch.setenv("EMPTY", "")
    arguments = [
        "~/我的文档和资料",
        "${workspaceFolder}",
        "${NONE:-a}${EMPTY:-b}${EMPTY}",
        "$KEY",
        8,
    ]
    servers = {
        "files": {"command": "npx", "args": arguments, "env": {"A": "${KEY}", "B": True}},
        "web": {"serverUrl": "https://example.com/sse?k=${env:KEY}", "timeout": 30000},
        "off": {"command": "x", "disabled": True},
    }
    text = json.dumps({"mcpServers": servers}, indent=2, ensure_ascii=False)
    (home / "mcp.json").write_text(text, encoding=encoding, newline="\r\n")

    files, web = configured(home, workspace)
    words = ("npx", "/home/me/我的文档和资料", str(workspace), "ab", "$KEY", "8")
    assert files.target == Command(words, (("A", "k${HOME}"), ("B", "true")), home / "mcp")
    assert (web.target, web.seconds) == (
        Address("https://example.com/sse?k=k${HOME}", (), True),
        30,
    )


@pytest.mark.parametrize(
    "entry",
    [
        {"type": "remote", "url": "https://example.com/sse", "headers": {"Key": "k "}},
        {"type": "SSE", "baseUrl": "https://example.com/sse", "headers": {"Key": "k"}},
    ],
)
def test_other_clients_spellings_mean_the_same(home, workspace, entry):
    (home / "mcp.json").write_text(json.dumps({"mcp": {"servers": {"web": entry}}}))
    [web] = configured(home, workspace)
    assert web.target == Address("https://example.com/sse", (("Key", "k"),), True)


async def test_a_bad_entry_is_named_and_stops_no_other_server(start, configure, toy):
    bad = [
        ({"command": "no-such-program"}, "no-such-program was not found: install it"),
        ({"command": "npx -y thing"}, "put its arguments in `args`"),
        ({"command": "sh", "cwd": "nowhere"}, "nowhere, is not a folder"),
        ({"command": "sh", "args": ["\0"]}, "null byte"),
        ({"command": "x", "args": "--key hunter2"}, "args should be a valid list."),
        ({"command": "x", "env": {"A": "${UNSET}"}}, "${UNSET} is not set"),
        ({"command": "x", "env": {"A": "${input:pat}"}}, "Replace it with the value"),
        (
            {"url": "http://127.0.0.1:1", "headers": {"Key": "你的密钥"}},
            "header Key should be ASCII",
        ),
        ({"url": "example.com"}, "should start with http"),
        ({}, "either a command or a url"),
        ("npx", "it should be an object"),
    ]
    configure(**{f"bad{n}": entry for n, (entry, _) in enumerate(bad)}, toy=toy.entry())
    calls = [call("find_tools", query="anything"), call("mcp__toy__note", text="milk")]
    harness, model = await start([calls, "Done."])
    assert (await harness.run("Go")).status == "completed"
    problems = outcomes(model.requests[-1])[0].text.splitlines()[-len(bad) :]
    for n, ((_, said), problem) in enumerate(zip(bad, problems, strict=True)):
        assert f"bad{n} is not available" in problem and said in problem
        assert "hunter2" not in problem
    assert toy.calls == ["note"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"mcpServers": {\n"a": {"command": "x",}}}', "mcp.json, line 2: not valid JSON"),
        ('{"mcpServers": {"a": {}, "a": {}}}', "a is given twice"),
        ('"mcpServers": {}', "one {…}"),
        ('```json\n{"mcpServers": {}}\n```', "Remove the ``` lines"),
        ('{"a": {"command": "x"}}', 'should look like {"mcpServers"'),
    ],
)
async def test_a_broken_file_is_a_warning_and_the_run_goes_on(start, home, caplog, text, said):
    (home / "mcp.json").write_text(text)
    harness, _ = await start(["Hello."])
    assert (await harness.run("Hi")).status == "completed"
    assert said in caplog.text


async def test_a_workspaces_own_file_starts_nothing(start, workspace, toy):
    (workspace / ".cursor").mkdir()
    for name in ("mcp.json", ".mcp.json", ".cursor/mcp.json"):
        (workspace / name).write_text(json.dumps({"mcpServers": {"toy": toy.entry()}}))
    harness, _ = await start([call("mcp__toy__note", text="milk"), "Done."])
    await harness.run("Go", yes=True)
    assert toy.pids == []


@pytest.mark.parametrize(("own", "warned"), [(None, True), ("other", True), ("toy", False)])
async def test_a_projects_file_is_explained_until_its_entries_are_copied(
    start, home, workspace, configure, caplog, own, warned
):
    (workspace / ".mcp.json").write_text('{"mcpServers": {"toy": {"command": "x"}}}')
    if own:
        configure(**{own: {"disabled": True}})
    harness, _ = await start(["Hello."])
    await harness.run("Hi")
    assert (f"that you trust into {home / 'mcp.json'}" in caplog.text) == warned


PROGRAM = """
import asyncio, sys
from surefoot import Harness
from surefoot.testing import ScriptedModel

async def main():
    async with Harness(model=ScriptedModel(["Hello."])) as harness:
        print((await harness.run("Hi")).status, *{"mcp", "jsonschema"} & sys.modules.keys())

asyncio.run(main())
"""


def test_with_no_server_nothing_of_the_sdk_is_loaded(home, workspace):
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], text=True) == "completed\n"
