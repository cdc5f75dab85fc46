import asyncio

from server.served import Served
from support import wait_for

from surefoot.agents import squad
from surefoot.games.order import LABEL, Order
from surefoot.harness.conversations import Message
from surefoot.harness.core import Setup, open_core
from surefoot.kernel.agent import Agent
from surefoot.testing import LoopbackProvider, ScriptedModel


async def test_a_server_takes_over_games_and_the_squads_whose_agents_it_has(home, tmp_path):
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
        await start(LABEL, "A game.", Order(origin=origin, max_turns=1).labels("A game."))
        for profile in ("general", "private"):
            plan = squad.plan([{"task": "Count.", "profile": profile}], parallel=False)
            await start("squad", squad.encode(plan), {"squad": "yes"})

    with (
        LoopbackProvider(lambda _: "Done.") as provider,
        Served(home, model="openai/scripted", base_url=provider.url) as served,
    ):

        def statuses():
            # Not the event stream, which would take a conversation over by itself.
            return [served.api.get(f"/conversations/{id}").json()["status"] for id in started]

        wait_for(lambda: "running" not in statuses()[:2])
        assert statuses() == ["failed", "completed", "running"]
        assert len(provider.requests) == 2
