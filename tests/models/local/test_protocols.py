"""llama.cpp's own server speaks all three protocols, and is asked as any hosted model would be."""

import pytest

from surefoot.kernel.errors import ContextOverflow
from surefoot.models.local.process import serving
from surefoot.testing import Outcome, Prompt, Reply, call


async def test_a_real_server_takes_each_protocol_and_its_refusals_are_understood(
    tiny, connect, spec
):
    async with serving(str(tiny), print) as server:
        client = await connect(spec, f"{server.url}/v1", server.key)
        made = call("weather", city="杭州")
        history = [Prompt("Look", "a"), Reply(calls=(made,)), Outcome(made, "Rain.")]
        for _ in range(3):
            reply = await client.ask(*history, images={"a": b"\x89PNG"}, max_tokens=16)
            history += [reply, Prompt("More")]

        assert (reply.text, reply.missed_pictures) == ("a" * 16, True)
        assert reply.usage.output_tokens == 16
        assert reply.cut_off or spec == "responses/x"  # There it says "completed" all the same.
        assert [retry.reason.rpartition("; ")[2] for retry in client.retries] == [
            "asking without pictures"
        ]
        with pytest.raises(ContextOverflow):
            await client.ask(Prompt("word " * 1000))
