import traceback

import pytest

from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.testing import Prompt

KEY = "sk-dummy-0123456789"


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (401, {"error": {"message": f"Bad key {KEY}."}}, "Check the API key in SUREFOOT_API_KEY"),
        (400, [{"error": {"message": "API key not valid."}}], "Check the API key"),
        (404, {"error": {"message": "model: x"}}, "Check the model's name"),
        (400, {"error": {"message": "Model Not Exist"}}, "Check the model's name"),
        (429, {"error": {"message": "No.", "code": "insufficient_quota"}}, "out of credit"),
        (402, {"error": {"message": "Insufficient Balance"}}, "out of credit"),
        (400, {"error": {"message": "Your credit balance is too low"}}, "out of credit"),
        (200, {"base_resp": {"status_code": 1004, "status_msg": "login"}}, "Check the API key"),
        (422, {"detail": "Something odd"}, "refused the request: Something odd"),
    ],
)
async def test_a_lasting_fault_is_explained_at_once(canned, connect, spec, status, body, advice):
    canned.json(body, status)
    client = await connect(spec, canned, KEY)
    with pytest.raises(ModelError, match=advice) as failure:
        await client.ask()
    assert KEY not in "".join(traceback.format_exception(failure.value))
    assert not client.retries


async def test_a_request_past_the_window_overflows(serve, connect, spec):
    client = await connect(spec, serve("Hi", window=100))
    with pytest.raises(ContextOverflow, match="The request is too large for"):
        await client.ask(Prompt("word " * 100), force=True)
    assert not client.retries


@pytest.mark.parametrize(
    ("status", "said"),
    [
        (400, "invalid params, context window exceeds limit (2013)"),
        (400, "<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 9]"),
        (400, "The input token count (9) exceeds the maximum number of tokens allowed (8)."),
        (400, "input length and `max_tokens` exceed context limit: 9 + 9 > 9"),
        (500, "the request exceeds the available context size"),
        (200, "request (9 tokens) exceeds the available context size (8 tokens)"),
        (413, "Request Entity Too Large"),
    ],
)
async def test_each_providers_overflow_is_recognised(canned, connect, status, said):
    canned.json({"error": {"message": said}}, status)
    with pytest.raises(ContextOverflow, match="The request is too large for"):
        await (await connect("openai/x", canned)).ask()


async def test_a_filtered_reply_is_an_error_and_not_a_blank(canned, connect):
    canned.chat(finish="content_filter")
    canned.messages(stop="refusal")
    for spec in ("openai/x", "anthropic/x"):
        with pytest.raises(ModelError, match="content filter"):
            await (await connect(spec, canned)).ask()


async def test_a_web_page_in_place_of_an_api_points_at_the_url(canned, connect, spec):
    for _ in range(3):
        canned.send(b"<html>Welcome</html>", kind="text/html")
    with pytest.raises(ModelError, match=r"not JSON.*base URL"):
        await (await connect(spec, canned)).ask()
