import asyncio
import socket
import time
from email.utils import formatdate

import pytest

from surefoot.kernel.errors import ModelError
from surefoot.models import hosted
from surefoot.models.hosted import FIRST_WAIT
from surefoot.testing import Fault

RETRIES = 6


async def test_passing_faults_are_retried_and_announced(serve, connect, spec):
    faults = [Fault(status) for status in (408, 409, 500, 503, 529)]
    client = await connect(spec, serve(*faults, Fault(message="Half a rep", cut=True), "Whole"))
    assert (await client.ask()).text == client.streamed == "Whole"
    waits = [retry.seconds for retry in client.retries]
    assert len(waits) == 6
    assert waits == sorted(waits)


async def test_a_rate_limit_that_names_no_wait_is_given_over_a_minute(serve, connect):
    client = await connect("openai/x", serve(*[Fault(429)] * RETRIES, "Hi"))
    await client.ask()
    assert sum(retry.seconds for retry in client.retries) / hosted.FIRST_WAIT * FIRST_WAIT > 60


async def test_retries_run_out(serve, connect, spec):
    client = await connect(spec, provider := serve(*[Fault(503, "Overloaded")] * 20))
    with pytest.raises(ModelError, match="unavailable: Overloaded"):
        await client.ask()
    assert len(provider.requests) == RETRIES + 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "0.02"},
        {"Retry-After-Ms": "20", "Retry-After": "1"},
        {"Retry-After": formatdate(1000, usegmt=True)},
    ],
)
async def test_retry_after_sets_the_wait(monkeypatch, canned, connect, spec, headers):
    monkeypatch.setattr(time, "time", lambda: 999.98)
    canned.json({}, 429, headers)
    canned.text(spec)
    await (client := await connect(spec, canned)).ask()
    assert client.retries[0].seconds == pytest.approx(0.02)


async def test_a_wait_past_the_cap_fails_at_once_and_says_how_long(serve, connect, spec):
    with pytest.raises(ModelError, match="Try again in 3600 s"):
        await (await connect(spec, serve(Fault(429, retry_after=3600)))).ask()


PARTIAL = {
    "responses/x": {"type": "response.output_text.delta", "delta": "Hal"},
    "openai/x": {"choices": [{"delta": {"content": "Hal"}}]},
    "anthropic/x": {
        "type": "content_block_start",
        "index": 0,
        "content_block": {"type": "text", "text": "Hal"},
    },
}


@pytest.mark.parametrize(
    "ending",
    [
        [],
        ['{"choi'],
        ["null"],
        [{"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}],
        [{"error": "Model crashed"}, "[DONE]"],
        [{"object": "error", "message": "Engine died", "code": 500}, "[DONE]"],
        [{"choices": [{"delta": {}, "finish_reason": "insufficient_system_resource"}]}, "[DONE]"],
    ],
)
async def test_half_a_reply_is_never_taken_for_a_whole_one(canned, connect, spec, ending):
    canned.events(PARTIAL[spec], *ending)
    canned.text(spec, "Whole")
    client = await connect(spec, canned)
    assert (await client.ask()).text == client.streamed == "Whole"


async def test_a_stalled_stream_is_given_up(shorten, canned, connect, spec):
    shorten("hosted.STALL_SECONDS", 0.2)
    canned.events(PARTIAL[spec], hang=True)
    for _ in range(RETRIES):  # A busy machine may stall the next ones too.
        canned.text(spec, "Whole")
    client = await connect(spec, canned)
    assert (await client.ask()).text == "Whole"
    assert "nothing came" in client.retries[0].reason


async def test_a_whole_reply_is_kept_though_the_server_never_hangs_up(shorten, canned, connect):
    shorten("hosted.DRAIN_SECONDS", 0.01)
    canned.events(PARTIAL["openai/x"], "[DONE]", hang=True)
    assert (await (await connect("openai/x", canned)).ask()).text == "Hal"


async def test_cancelling_mid_stream_leaves_the_model_usable(canned, connect, spec):
    canned.events(PARTIAL[spec], hang=True)
    canned.text(spec, "Next")
    client = await connect(spec, canned)
    asking = asyncio.create_task(client.ask())
    while not client.signals:
        await asyncio.sleep(0.005)
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert (await client.ask()).text == "Next"


async def test_a_url_with_no_server_fails_soon(connect, spec):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        client = await connect(spec, url)
        with pytest.raises(ModelError, match=f"{url}.*Check that the server is running"):
            await client.ask()
    assert len(client.retries) == 2
