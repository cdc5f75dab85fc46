import pytest
from support import rungs

from surefoot.testing import call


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
