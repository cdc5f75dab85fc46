import json
import traceback

import pytest

from surefoot.kernel.errors import ContextOverflow, ModelError, Unavailable
from surefoot.models.failures import Failure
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
        (400, "Prompt exceeds max length"),
        (400, "Prompt 超长"),
        (400, "Please reduce the length of the messages or completion."),
        (400, "The input (9 tokens) is longer than the model's context length (8 tokens)."),
        (400, "The number of tokens to keep from the prompt is greater than the context length."),
        (400, "Your input exceeds the context window of this model."),
        (400, "Input tokens exceed the configured limit of 272000 tokens."),
        (500, "Context size has been exceeded."),
        (429, "Request too large for x on tokens per min (TPM): Limit 30000, Requested 45000."),
        (413, "Request Entity Too Large"),
    ],
)
async def test_each_providers_overflow_is_recognised(canned, connect, status, said):
    canned.json({"error": {"message": said}}, status)
    with pytest.raises(ContextOverflow, match="The request is too large for"):
        await (await connect("openai/x", canned)).ask()


@pytest.mark.parametrize(
    "said",
    [
        "max_tokens exceeds the maximum of 8192",
        "Image size exceeds the limit",
        "Concurrency exceeded the limit",
        "Number of tools exceeds the maximum",
    ],
)
def test_another_limit_is_no_overflow_and_costs_no_history(said):
    assert not Failure(json.dumps({"error": {"message": said}}), 400).overflow


def quota(id):
    details = [{"violations": [{"quotaId": id}]}, {"retryDelay": "58s"}]
    return {"message": "You exceeded your current quota. Check your billing.", "details": details}


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}),
        (400, {"message": "You have reached your specified workspace API usage limits."}),
        (429, {"code": "credit_balance_exhausted"}),
        (429, {"code": "project_spend_limit_exceeded"}),
        (429, {"type": "exceeded_current_quota_error"}),
        (429, {"code": "1113", "message": "No."}),
        (
            429,
            {
                "code": "insufficient_quota",
                "message": "Free allocated quota exceeded. #token-limit",
            },
        ),
        (429, quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")),
        (200, {"code": "insufficient_quota"}),
        (403, {"message": "Key limit exceeded (monthly limit)."}),
        (400, {"message": "Budget has been exceeded! Current cost: 10.2, Max budget: 10.0"}),
        (429, {"message": "Your project has exceeded its monthly spending cap."}),
        (429, {"message": "Your prepayment credits are depleted."}),
        (403, {"code": "AllocationQuota.FreeTierOnly"}),
    ],
)
async def test_an_empty_account_is_not_retried(canned, connect, spec, status, error):
    canned.json({"error": error}, status)
    with pytest.raises(Unavailable, match="out of credit or quota"):
        await (await connect(spec, canned)).ask()


@pytest.mark.parametrize(
    ("error", "wait"),
    [
        ({"code": "insufficient_quota", "message": "Exceeded. See error-code#token-limit"}, None),
        ({"code": "1302", "message": "Too many at once. Request 1113."}, None),
        (quota("GenerateRequestsPerMinutePerProjectPerModel"), 58),
        ({"message": "Rate limit reached. Please try again in 1m3.5s."}, 63.5),
        ({"message": "Rate limit reached. Please try again in 20ms."}, None),
        ({"message": "Exceeded the token rate limit. Please retry after 40 seconds."}, 40),
        ({"message": "Slow down, and try again in 2 minutes."}, 120),
        ({"message": "Please wait 90 seconds."}, 90),
        ({"message": "This would exceed the limit of 30,000 input tokens per minute."}, None),
    ],
)
def test_a_limit_per_minute_is_waited_out_for_as_long_as_is_said(error, wait):
    failure = Failure(json.dumps([{"error": error}]), 429)
    assert (failure.transient, failure.wait) == (True, wait)


async def test_x_should_retry_has_the_last_word(canned, connect, spec):
    canned.json({}, 400, {"X-Should-Retry": "true"})
    canned.json({}, 503, {"X-Should-Retry": "false"})
    with pytest.raises(Unavailable, match="503"):
        await (await connect(spec, canned)).ask()
    assert len(canned.raw) == 2


def ending(canned, spec, reason):
    if spec == "responses/x":
        said = {"type": "message", "content": [{"text": "Hal"}]}
        canned.responses(said, status="incomplete", reason=reason)
    elif spec == "anthropic/x":
        canned.messages({"type": "text", "text": "Hal"}, stop=reason)
    else:
        canned.chat({"content": "Hal"}, finish=reason)


@pytest.mark.parametrize("reason", ["content_filter", "refusal", "sensitive", "RECITATION"])
async def test_a_filtered_reply_is_an_error(canned, connect, spec, reason):
    ending(canned, spec, reason)
    with pytest.raises(ModelError, match="content filter"):
        await (await connect(spec, canned)).ask()


@pytest.mark.parametrize(
    "reason", ["length", "max_output_tokens", "model_context_window_exceeded", "model_length"]
)
async def test_a_reply_that_met_a_limit_is_cut_off(canned, connect, spec, reason):
    ending(canned, spec, reason)
    assert (await (await connect(spec, canned)).ask()).cut_off


@pytest.mark.parametrize(
    "reason", ["function_call_filter: MALFORMED_FUNCTION_CALL", "pause_turn", "never_heard_of"]
)
async def test_a_reply_that_ends_for_any_other_reason_is_asked_for_again(
    canned, connect, spec, reason
):
    ending(canned, spec, reason)
    canned.text(spec, "Whole")
    assert (await (await connect(spec, canned)).ask()).text == "Whole"


async def test_a_web_page_in_place_of_an_api_points_at_the_url(canned, connect, spec):
    for _ in range(3):
        canned.send(b"<html>Welcome</html>", kind="text/html")
    with pytest.raises(ModelError, match=r"not JSON.*base URL"):
        await (await connect(spec, canned)).ask()
