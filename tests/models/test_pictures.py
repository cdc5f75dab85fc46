import pytest

from surefoot.kernel.errors import ModelError
from surefoot.testing import Fault, Outcome, Prompt, Reply, call

IMAGES = {"a": b"\x89PNG first", "b": b"\xff\xd8 second"}


def history():
    one, two, three = call("weather"), call("weather"), call("weather")
    return [
        Prompt("Look."),
        Reply(calls=(one, two)),
        Outcome(one, "Rain.", image="a"),
        Outcome(two, "Sun."),
        Reply(calls=(three,)),
        Outcome(three, "Snow.", image="b"),
    ]


@pytest.mark.parametrize("after", [[], [Prompt("And now?")]])
async def test_pictures_arrive_in_order_after_their_results(serve, connect, spec, after):
    server = serve("Seen.")
    await (await connect(spec, server)).ask(*history(), *after, images=IMAGES)
    [request] = server.requests
    assert list(request.images.values()) == list(IMAGES.values())
    assert not after or request.messages[-1].text.endswith("And now?")


@pytest.mark.parametrize(
    "refusal", [Fault(400, "content must be a string"), Fault(500, "image input is not supported")]
)
async def test_a_server_that_refuses_pictures_gets_no_more(serve, connect, spec, refusal):
    client = await connect(spec, server := serve(refusal, "Blind.", "Still blind."))
    assert (await client.ask(*history(), images=IMAGES)).text == "Blind."
    await client.ask(*history(), images=IMAGES)
    assert [len(request.images) for request in server.requests] == [2, 0, 0]


async def test_a_refusal_for_another_reason_does_not_blind_the_model(serve, connect, spec):
    client = await connect(spec, server := serve(Fault(400, "No."), Fault(400, "No."), "Seen."))
    with pytest.raises(ModelError, match="refused the request: No"):
        await client.ask(*history(), images=IMAGES)
    await client.ask(*history(), images=IMAGES)
    assert len(server.requests[-1].images) == 2


@pytest.mark.parametrize(("model", "sent"), [("deepseek-v4-pro", 0), ("deepseek-flash", 2)])
async def test_a_model_known_not_to_see_is_told_of_the_picture(serve, connect, model, sent):
    client = await connect(f"deepseek/{model}", server := serve("Hm."), "dummy")
    reply = await client.ask(*history(), images=IMAGES)
    [body] = server.bodies
    assert len(server.requests[0].images) == sent
    assert reply.missed_pictures == ("cannot be shown the picture" in str(body)) == (not sent)


@pytest.mark.parametrize(
    "said", ["Input image may contain inappropriate content.", "You uploaded an unsupported image."]
)
async def test_one_bad_picture_does_not_blind_the_model(serve, connect, spec, said):
    refusal = Fault(400, said)
    client = await connect(spec, server := serve(refusal, "Blind.", "Seen."))
    for _ in range(2):
        await client.ask(*history(), images=IMAGES)
    assert [len(request.images) for request in server.requests] == [2, 0, 2]


async def test_a_server_that_takes_few_pictures_gets_the_latest(serve, connect, spec):
    refusal = Fault(400, "At most 1 image(s) may be provided in one request.")
    client = await connect(spec, server := serve(refusal, "Seen.", "Seen."))
    for _ in range(2):
        await client.ask(*history(), images=IMAGES)
    assert [[*request.images.values()] for request in server.requests[1:]] == [[IMAGES["b"]]] * 2
