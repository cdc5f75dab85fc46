import json
import os
import pty
import re
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import docx
import pytest
from processes import running, stubborn
from support import cast, wait_for

from surefoot.testing import Fault, LoopbackProvider, call

PROSE = (
    "The ferry carried 4,200 passengers, the orchard gave 31 crates, and Riverside made 918 loans."
)
SUREFOOT = [sys.executable, "-m", "surefoot"]


@pytest.fixture
def provide(monkeypatch):
    with ExitStack() as stack:

        def provide(script, provider="openai"):
            server = stack.enter_context(LoopbackProvider(script))
            monkeypatch.setenv("SUREFOOT_MODEL", f"{provider}/scripted")
            monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
            monkeypatch.setenv("SUREFOOT_API_KEY", "dummy")
            return server

        yield provide


@pytest.fixture
def spawn(home, workspace):
    started = []

    def spawn(*arguments, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE} | streams
        started.append(subprocess.Popen([*SUREFOOT, *map(str, arguments)], **streams))
        return started[-1]

    yield spawn
    for process in started:
        with process:
            process.kill()


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_the_main_job_completes_with_a_model_that_never_calls_a_tool(
    cli, provide, workspace, public_documents, provider
):
    server = provide(lambda _: PROSE, provider)
    names = ("memo.pdf", "bullets.pptx", "lists-and-table.docx", "scanned.pdf")
    done = cli(
        "run", *(f"-a{public_documents / name}" for name in names), "--choose", 1, "-o", "json"
    )

    result = done.json
    fields = "conversation status answer reason artifacts cards runs usage warnings"
    assert list(result) == fields.split()
    assert result["artifacts"] == [{"path": "report.docx", "run": result["runs"][2]["id"]}]
    title, first, *_ = docx.Document(workspace / "report.docx").paragraphs
    assert (title.style.name, first.text.replace(" [unverified]", "")) == ("Title", PROSE)
    assert "918 [unverified]" in first.text
    assert "Reading scanned.pdf by OCR: page 1 of 1" in done.stderr
    assert server.refusals == []


def test_an_unanswered_card_waits_and_resume_and_log_go_on_from_there(cli, provide, notes):
    provide(lambda _: PROSE)
    waiting = cli("run", "-a", notes[0], code=3)
    assert waiting.stdout == PROSE + "\n"
    [id] = re.findall(r"surefoot resume (\w+) --choose", waiting.stderr)

    result = cli("resume", "--choose", "slides, please", "-o", "json").json
    assert (result["conversation"], result["artifacts"][0]["path"]) == (id, "slides.pptx")
    assert "the harness is saving its prose" in cli("log", id).stdout
    writer = result["runs"][-1]["id"]
    assert {event["run"] for event in cli("log", writer, "-o", "json").json} == {writer}


def test_a_failed_run_exits_with_1_and_says_why(cli, provide):
    provide([Fault(401, "Incorrect API key.")])
    assert "Incorrect API key" in cli("run", "Hi", code=1).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run"], "nothing to do"),
        (["run", "-a", "missing.pdf"], "Cannot read missing.pdf"),
        (["run", "Hi", "--agent", "wizard"], "no agent 'wizard'"),
        (["run", "Hi", "--workspace", "nowhere"], "is not a folder"),
        (["run", "Hi", "--conversation", "no/such"], "have no slash"),
        (["run", "-a", __file__, __file__], "Put -a before each file"),
        (["game", "new", " ", "--out", "g"], "brief is empty"),
        (["game", "new", "x", "--out", "g", "--require", "econ"], "^require: "),
        (["resume"], "no unfinished conversation"),
        (["config", "set", "runtime.materialIntakeChars", "-5"], "greater than or equal to 0"),
        (["agent", "set", "writer", "temperature=3"], "Agent writer: temperature"),
        (["extract", "."], "The folder . is empty"),
        (["game", "host", "."], "has no game.json"),
        (["game", "check", "nowhere"], "is not a folder"),
    ],
)
def test_bad_input_is_refused_with_the_cause(cli, arguments, said):
    assert re.search(said, cli(*arguments, code=2).stderr.removeprefix("Error: "))


def test_a_model_that_cannot_work_is_refused_before_anything_starts(cli, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MODEL", "deepseek/deepseek-flash")
    assert "Set DEEPSEEK_API_KEY" in cli("run", "Hi", code=2).stderr


def test_extract_prints_the_text_or_refuses(cli, public_documents):
    assert cli("extract", public_documents / "memo.pdf").stdout.startswith("[page 1]\n")
    refused = cli("extract", public_documents / "password.pdf", code=2)
    assert "password.pdf is encrypted" in refused.stderr


def test_a_check_of_a_folder_with_no_game_exits_with_1(cli):
    assert "game.json is not in the folder" in cli("game", "check", ".", code=1).stdout


def test_piped_output_is_utf_8_whatever_the_locale(cli, workspace, monkeypatch):
    (workspace / "a.txt").write_bytes("华东, Müller".encode())
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert cli("extract", "a.txt").stdout == "华东, Müller\n"


def test_config_and_agent_settings_are_stored(cli, workspace):
    cli("config", "set", "runtime.materialIntake", "False")
    assert cli("config", "get", "runtime.materialIntake").stdout == "false\n"
    (workspace / "a.yaml").write_text("writer: {temperature: 1, max_tokens: 50}")
    cli("agent", "import", "a.yaml")
    cli("agent", "set", "writer", "temperature=0", "max_tokens=null")
    writer = cli("agent", "show", "writer", "-o", "json").json
    assert (writer["temperature"], writer["max_tokens"]) == (0, None)


def test_a_killed_command_takes_its_shell_with_it_and_resume_takes_over(
    cli, spawn, provide, workspace
):
    sleep = call("shell", command=f"echo ran >> tally; {stubborn(workspace)}")
    server = provide(cast(main=[sleep, "Carried on."]))
    first = spawn("run", "Go", "--yes")
    wait_for((workspace / "ready").exists)
    first.kill()
    wait_for(lambda: not running(workspace))

    assert cli("resume", "--yes").stdout == "Carried on.\n"
    assert (workspace / "tally").read_text() == "ran\n"
    assert len(server.requests) == 2


def test_two_commands_run_at_once_in_a_new_data_folder(spawn, provide):
    together = threading.Barrier(2)
    provide(lambda request: together.wait(120) * "" + request.messages[0].text)
    both = [spawn("run", text) for text in ("one", "two")]
    assert [process.communicate()[0] for process in both] == [b"one\n", b"two\n"]


def test_ctrl_c_cancels(spawn, provide, workspace):
    provide([call("shell", command=stubborn(workspace))])
    process = spawn("run", "Go", "--yes", "-o", "json")
    wait_for((workspace / "ready").exists)
    process.send_signal(signal.SIGINT)
    assert json.loads(process.communicate()[0])["status"] == "cancelled"
    assert not running(workspace)


def test_a_command_uses_the_server_of_its_data_folder(cli, spawn, provide, home, monkeypatch):
    provide(["From the server."])
    server = spawn("serve", "--port", 0)
    wait_for((home / "server").exists)
    monkeypatch.delenv("SUREFOOT_BASE_URL")
    assert cli("run", "Hi").stdout == "From the server.\n"
    provide(["From the command."])
    monkeypatch.setenv("SUREFOOT_API_KEY", "another")
    refusal = cli("run", "Hi", code=2).stderr
    assert "unset SUREFOOT_API_KEY, SUREFOOT_BASE_URL." in refusal
    assert not re.search("dummy|another", refusal)
    server.kill()
    server.wait()
    assert cli("run", "Hi").stdout == "From the command.\n"


def test_on_a_terminal_the_answer_streams_and_cards_are_asked_in_place(spawn, provide, workspace):
    choice = call("confirm_choice", question="Tea or coffee?", options=["Tea", "Coffee"])
    server = provide([choice, call("shell", command="touch cup"), "Here is \x1b[2Jyour cup."])
    ours, theirs = pty.openpty()
    process = spawn("run", "A drink", stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen, replies = b"", {b"own words:": b"2\n", b"[y/N]": b"y\n"}
    with suppress(OSError):  # Linux reports the end of a terminal as an error.
        while chunk := os.read(ours, 4096):
            screen += chunk
            for question in [question for question in replies if question in screen]:
                os.write(ours, replies.pop(question))
    os.close(ours)

    assert process.wait() == 0
    assert "Coffee" in server.requests[1].messages[-1].text
    assert (workspace / "cup").exists()
    assert rb"Here is \x1b[2Jyour cup." in screen


def test_resume_takes_up_a_job_that_was_stopped(cli, provide, notes):
    provide(lambda _: PROSE)
    waiting = cli("run", "-a", notes[0], "-o", "json", code=3)
    assert "2. Slides (PowerPoint)  .pptx" in waiting.stderr
    cli("cancel", id := waiting.json["conversation"])
    result = cli("resume", id, "--choose", "2", "-o", "json").json
    assert [artifact["path"] for artifact in result["artifacts"]] == ["slides.pptx"]
    assert [run["agent"] for run in result["runs"]] == ["main", "material", "main", "writer"]


def test_each_format_that_is_given_is_made(cli, provide, notes):
    provide(lambda _: PROSE)
    result = cli("run", "-a", notes[0], "--format", "md", "--format", "HTML", "-o", "json").json
    assert sorted(x["path"] for x in result["artifacts"]) == ["report.html", "report.md"]
