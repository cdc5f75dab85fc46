import pytest
from processes import running, stubborn
from support import wait_for

NASTY = """it's "a"  $(touch ran) `touch ran` {prompt} * \\ $HOME\n第二行"""


def define(host, command, **spec):
    agent = {"driver": {"provider": "shell"}, "command": command, "capabilities": ["a"], **spec}
    host.define([{"id": "a"}], ("Agent", "a", agent))


def printed(host, view, stream="stdout"):
    return "".join(piece["text"] for piece in host.pieces(view) if piece["stream"] == stream)


@pytest.mark.parametrize(
    ("delivery", "command"),
    [
        ("arg", "printf %s {prompt}"),
        ("arg", "printf %s '{prompt}'"),
        ("arg", 'printf %s "{prompt}"'),
        ("arg", """printf %s "$(printf %s '{prompt}')\""""),
        ("arg", "# it's a comment\nprintf %s {prompt}"),
        ("arg", ": \\'; printf %s {prompt}"),
        ("arg", "cat <<END\n{prompt}\nEND"),
        ("arg", ": <<END\nit's\nEND\nprintf %s {prompt}"),
        ("stdin", "cat"),
        ("file", "cat {prompt_file}"),
        ("env", 'printf %s "$ORCH_PROMPT"'),
    ],
)
def test_the_prompt_reaches_the_command_as_plain_text(host, delivery, command):
    define(host, command, promptDelivery=delivery)
    view = host.run(goal=NASTY)
    assert view["runs"][0]["status"] == "succeeded"
    assert printed(host, view).removesuffix("\n") == NASTY
    assert not list(host.folder.iterdir())


def test_the_exit_code_decides_and_no_phrase_does(host):
    commands = {"a": "echo Error: failed", "b": "echo broke >&2; exit 3"}
    host.define([{"id": id, "command": command} for id, command in commands.items()])
    first, second = (view := host.run())["runs"]
    assert (first["status"], second["exit_code"]) == ("succeeded", 3)
    assert second["failure"] == "[driver_failed] It exited with code 3. broke"
    assert (printed(host, view), printed(host, view, "stderr")) == ("Error: failed\n", "broke\n")


def test_a_secret_printed_in_pieces_is_hidden(host):
    command = r"printf 'a hun\303'; sleep 0.1; printf '\251ter b hun'"
    host.define(
        [{"id": "a", "command": command}, {"id": "b", "command": "echo {a_output} > seen"}],
        ("SecretStore", "keys", {"data": {"PASS": "hunéter"}}),
    )
    assert [printed(host, host.run())] == host.lines("seen") == ["a [REDACTED] b hun"]


def test_a_cancel_sends_sigterm_first_and_ends_other_sessions_too(host):
    define(host, f"trap 'touch termed' TERM; {stubborn(host.folder)} & wait")
    id = host.start()
    wait_for((host.folder / "ready").exists)
    assert running(host.folder)
    assert host.act(f"/tasks/{id}/cancel")["task"]["status"] == "cancelled"
    wait_for(lambda: not running(host.folder))
    assert (host.folder / "termed").exists()


def test_a_daemon_ends_with_the_command_that_started_it(host):
    define(host, f"({stubborn(host.folder)} &); until test -e ready; do sleep 0.02; done")
    assert host.run()["runs"][0]["status"] == "succeeded"
    assert not running(host.folder)
