import asyncio

from server.served import Served
from support import heard, wait_for

from surefoot.conversations.messages import Message
from surefoot.games.request import LABEL, GameRequest
from surefoot.harness.core import Setup, open_core
from surefoot.kernel.agent import Agent
from surefoot.testing import LoopbackProvider, ScriptedModel


async def test_a_server_takes_over_a_game_but_not_another_programs_agent(home, tmp_path):
    asked = asyncio.Semaphore(0)

    async def never(_):
        asked.release()
        await asyncio.Event().wait()

    async def start(agent, text, labels):
        (folder := tmp_path / f"work-{len(started)}").mkdir()
        message = Message(text=text, agent=agent, workspace=str(folder))
        started.append((await core.conversations.send(None, message, labels)).conversation)
        await asked.acquire()

    # A game with no valid game.json is judged without a browser.
    (origin := tmp_path / "origin").mkdir()
    (origin / "game.json").write_text("{")
    started = []
    setup = Setup(home=home, model=ScriptedModel(never), agents=[Agent(name="private")])
    async with open_core(setup) as core:
        await start(LABEL, "A game.", GameRequest(origin=origin, max_turns=1).labels("A game."))
        await core.conversations.send(started[0], Message(text="Make it blue."))
        await start("private", "Count.", {})

    with (
        LoopbackProvider(lambda _: "Done.") as provider,
        Served(home, model="openai/scripted", base_url=provider.url) as served,
    ):

        def statuses():
            # Not the event stream, which would take a conversation over by itself.
            return [served.api.get(f"/conversations/{id}").json()["status"] for id in started]

        wait_for(lambda: statuses()[0] != "running")
        served.settle(started[1])  # Nor does watching it.
        assert statuses() == ["failed", "running"]
        [request] = provider.requests
        assert "Make it blue." in heard(request)
