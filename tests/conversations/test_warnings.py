import asyncio

from conversations.warning_agents import BOSS, CLERK, DELEGATES, warns
from support import cast, heard


async def test_a_result_has_the_warnings_of_its_latest_job_in_order_and_each_once(start):
    script = cast(
        boss=[warns("a", "One.", "Two."), DELEGATES, warns("", "Four."), "Done."],
        clerk=[warns("b", "Two.", "Three."), "Looked."],
    )
    harness, model = await start(script, BOSS, CLERK)
    first = await harness.run("Go", agent="boss")
    assert first.warnings == ["One.", "Two.", "Three.", "Four."]
    assert not any("Three." in heard(request) for request in model.requests)

    fork = await harness.fork(first.conversation)
    assert (await harness.resume(fork)).warnings == first.warnings
    assert (await harness.run("Thanks", conversation=first.conversation)).warnings == []


async def test_any_run_of_a_job_clears_or_restores_what_another_said_on_a_subject(start):
    script = cast(
        boss=[[warns("a", "A."), warns("b", "B.")], DELEGATES, warns("b", "B."), "Done."],
        clerk=[[warns("a"), warns("b")], "Mended both."],
    )
    harness, _ = await start(script, BOSS, CLERK)
    assert (await harness.run("Go", agent="boss")).warnings == ["B."]


async def test_the_commands_show_warnings_as_text(start, cli):
    warning = "a.csv says\n\x1b[2J[red]12."
    harness, _ = await start([warns("b"), warns("a", warning), "Done."], BOSS)
    id = (await harness.run("Go", agent="boss")).conversation

    done = await asyncio.to_thread(cli, "resume", id)
    assert done.stdout == "Done.\n"
    assert done.stderr.endswith("Warning: a.csv says \\x1b[2J[red]12.\n")
    log = (await asyncio.to_thread(cli, "log", id)).stdout
    assert "had no warning about b" in log and "warned: a.csv says" in log and "\x1b" not in log
