import asyncio
import os
from pathlib import Path

import pytest
from support import cast, heard, held, of_type, outcomes, until

from surefoot import Agent, tool
from surefoot.kernel.errors import BadInput
from surefoot.testing import LoopbackProvider, Prompt, call


def position(log, type):
    return of_type(log, type)[0]["position"]


async def test_a_fork_at_any_event_takes_a_message_and_repeats_no_effect(start):
    effects = []

    @tool
    def post(letter: str) -> str:
        effects.append(letter)
        return "Posted."

    @tool(effect="exec")
    def pay(sum: str) -> str:
        effects.append(sum)
        return "Paid."

    parts = cast(
        boss=[
            [call("post", letter="a"), call("delegate_task", profile="clerk", task="Pay")],
            [
                call("delegate_task", profile="runner", task="Post", background=True),
                call("confirm_choice", question="Which?", options=["red", "blue"]),
                call("post", letter="b"),
            ],
            "All done.",
        ],
        clerk=[[call("pay", sum="5"), call("post", letter="c")], "Paid it."],
        runner=[call("post", letter="d"), "Posted it."],
    )

    def script(request):
        is_fork = any(isinstance(m, Prompt) and "Stop." in m.text for m in request.messages)
        return "Stopped." if is_fork else parts(request)

    harness, _ = await start(
        script,
        Agent(name="boss", prompt="boss", tools=[post, "delegate_task", "confirm_choice"]),
        Agent(name="clerk", prompt="clerk", tools=[post, pay]),
        Agent(name="runner", prompt="runner", tools=[post]),
    )
    original = await harness.run("Go", agent="boss", choose=1, yes=True)
    log = await harness.log(original.conversation)
    assert (original.status, sorted(effects)) == ("completed", ["5", "a", "b", "c", "d"])

    for event in log:
        id = await harness.fork(original.conversation, at=event["position"])
        copy = await harness.log(id)
        assert [x["type"] for x in copy[: event["position"]]] == [
            x["type"] for x in log[: event["position"]]
        ]
        assert not any(run.id in str(copy) for run in original.runs)
        # The scripted model refuses a history that a provider would refuse.
        result = await harness.run("Stop.", conversation=id, yes=True)
        assert (result.status, result.answer) == ("completed", "Stopped."), event
        assert all(run.status in ("completed", "cancelled") for run in result.runs)
        assert len(effects) == 5, event
    assert await harness.log(original.conversation) == log


async def test_a_choice_can_be_made_again_in_a_fork(start):
    ask = call("confirm_choice", question="Which?", options=["red", "blue"])
    harness, _ = await start(cast(main=[ask, lambda request: request.messages[-1].text]))
    original = await harness.run("Paint", choose="red")
    at = position(await harness.log(original.conversation), "asked")

    result = await harness.resume(await harness.fork(original.conversation, at=at), choose="blue")
    assert (original.answer, result.answer) == ("The user chose: red", "The user chose: blue")


async def test_a_childs_approval_waits_in_both_and_each_answers_its_own(start, workspace):
    @tool(effect="exec")
    def pay() -> str:
        return "Paid."

    harness, _ = await start(
        cast(
            main=[call("delegate_task", profile="clerk", task="Pay"), heard],
            clerk=[call("pay"), lambda request: request.messages[-1].text],
        ),
        Agent(name="clerk", prompt="clerk", tools=[pay]),
    )
    original = await harness.run("Go")
    id = await harness.fork(original.conversation)
    await harness.answer(id, original.cards[0].id, "no")

    assert "refused" in (await harness.resume(id)).answer
    assert (await harness.resume(original.conversation)).status == "waiting"
    assert "Paid." in (await harness.resume(original.conversation, yes=True)).answer


async def test_forking_a_run_at_work_does_not_disturb_it(start):
    gate = asyncio.Event()
    harness, model = await start(cast(main=held(gate, "Late.")))
    id = await harness.send("Think")
    await until(lambda: model.requests)
    copy = await harness.fork(id)
    gate.set()

    assert (await harness.resume(id)).answer == "Late."
    assert (await harness.resume(copy)).status == "cancelled"


@pytest.mark.parametrize("deleted", ["original", "fork"])
def test_deleting_either_leaves_the_other_its_files_and_attachments(served_on_each, deleted):
    served, write = served_on_each, call("fs_write_file", path="a.txt", content="a")
    with LoopbackProvider(
        [write, "Done.", call("knowledge_search", query="ferry"), "Found."]
    ) as model:
        served.use(model)
        file = served.upload("ferry.txt", "The ferry carried 4,200 passengers.")
        original = served.run("Keep", attachments=[file], agent="general")["conversation"]
        [file] = served.home.glob("workspaces/*/a.txt")
        file.write_text("as a command left it")
        os.mkfifo(file.with_name("pipe"))
        made = served.api.post(f"/conversations/{original}/fork").json()
        assert not made["shared"]

        gone, kept = (original, made["conversation"])[:: 1 if deleted == "original" else -1]
        served.api.delete(f"/conversations/{gone}").raise_for_status()
        download = served.api.get(f"/conversations/{kept}/artifacts/a.txt")
        assert download.text == "as a command left it"
        served.api.post(f"/conversations/{kept}/messages", json={"text": "Search"})
        served.settle(kept)
    assert "4,200" in outcomes(model.requests[-1])[-1].text
    assert len(list(served.home.glob("workspaces/work_*"))) == 1


def test_a_folder_of_the_users_is_shared_unless_another_is_named(
    served, model, workspace, tmp_path
):
    model(["Hi."])
    id = served.run("Hi", workspace=str(workspace))["conversation"]
    same, other = (
        served.api.post(f"/conversations/{id}/fork", json=point).json()
        for point in ({}, {"workspace": str(tmp_path)})
    )
    assert (Path(same["workspace"]), same["shared"]) == (workspace, True)
    assert (Path(other["workspace"]), other["shared"]) == (tmp_path, False)


def test_a_conversation_forks_after_a_backup_has_dropped_its_empty_workspace(served, model):
    model(["Hi."])
    id = served.run("Hi")["conversation"]
    [folder] = served.home.glob("workspaces/work_*")
    folder.rmdir()
    made = served.api.post(f"/conversations/{id}/fork").raise_for_status().json()
    assert Path(made["workspace"]).is_dir()


@pytest.mark.parametrize("at", [0, -1, 99, 10**30])
async def test_an_event_that_is_not_in_the_log_is_refused(start, at):
    harness, _ = await start(["Hi."])
    with pytest.raises(BadInput, match="numbers them 1 to 5"):
        await harness.fork((await harness.run("Hi")).conversation, at=at)
