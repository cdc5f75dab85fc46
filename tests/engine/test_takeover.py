import asyncio

from server.fixtures import hold  # noqa: F401
from server.served import Served
from support import heard, held, until, wait_for

from surefoot import Agent, Harness
from surefoot.testing import LoopbackProvider, ScriptedModel


async def test_a_server_takes_over_a_game_but_not_another_programs_agent(home, tmp_path, hold):  # noqa: F811
    # A game with no valid game.json is judged without a browser.
    (origin := tmp_path / "origin").mkdir()
    (origin / "game.json").write_text("{")
    game = {
        "brief": "A game.",
        "folder": str(tmp_path / "game"),
        "origin": str(origin),
        "max_turns": 1,
    }
    with LoopbackProvider(lambda _: hold("Late.")) as provider:
        with Served(home, model="anthropic/claude-sonnet-5-5", base_url=provider.url) as served:
            started = [served.api.post("/games", json=game).json()["conversation"]]
            hold.reached.wait()
            served.api.post(f"/conversations/{started[0]}/messages", json={"text": "Make it blue."})
        hold.release()
    model = ScriptedModel(held(asyncio.Event(), ""))
    async with Harness(model=model, agents=[Agent(name="private")]) as harness:
        started.append(await harness.send("Count.", agent="private", workspace=tmp_path))
        await until(lambda: model.requests)

    with (
        LoopbackProvider(lambda _: "Done.") as provider,
        Served(home, model="anthropic/claude-sonnet-5-5", base_url=provider.url) as served,
    ):

        def statuses():
            # Not the event stream, which would take a conversation over by itself.
            return [served.api.get(f"/conversations/{id}").json()["status"] for id in started]

        wait_for(lambda: statuses()[0] != "running")
        served.settle(started[1])  # Nor does watching it.
        assert statuses() == ["failed", "running"]
        [request] = provider.requests
        assert "Make it blue." in heard(request)
