import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.models import chat, messages, responses, wire
from surefoot.models.endpoint import resolve
from surefoot.testing import Outcome, Prompt, Reply, Request, call


async def test_a_message_is_encoded_once_and_not_kept_alive(monkeypatch, serve, connect, spec):
    encoded = []
    for module in (chat, messages, responses, wire):
        monkeypatch.setattr(module, "non_blank", lambda text, *_: encoded.append(text) or text)
    client, prompt = await connect(spec, serve("One", "Two")), Prompt("Once")
    reply = await client.ask(prompt, system="")
    await client.ask(prompt, reply, Prompt("More"), system="")
    assert [*filter(None, encoded)] == ["Once", "One", "More"]
    alive = weakref.ref(prompt)
    del prompt
    gc.collect(1)
    assert alive() is None


MESSAGES = st.one_of(
    st.builds(Prompt, st.sampled_from(["Go", "x" * 70_000])),
    st.builds(Reply, st.just("Yes")),
    st.builds(Outcome, st.just(call("f")), st.just("Ok"), image=st.sampled_from([None, "a", "b"])),
)
CHANGES = st.tuples(
    st.sampled_from([0, 0, 0, 1, 3]), st.lists(MESSAGES, max_size=3), st.sets(st.sampled_from("ab"))
)


@pytest.mark.parametrize(
    "dialect", [chat.ChatDialect, messages.MessagesDialect, responses.ResponsesDialect]
)
@given(changes=st.lists(CHANGES, max_size=8))
def test_however_a_history_has_changed_it_is_sent_as_if_for_the_first_time(dialect, changes):
    endpoint = resolve("openai/x", "http://localhost/v1", None)
    used, history = dialect(endpoint), [Prompt("First")]
    for dropped, added, images in changes:
        history = history[: max(1, len(history) - dropped)] + added
        request = Request("Be brief.", history, images=dict.fromkeys(images, b"png"))
        fresh = dialect(endpoint).body(request, {"model": "x"})
        assert b"".join(used.body(request, {"model": "x"})) == b"".join(fresh)


async def test_each_picture_is_encoded_once(serve, connect, spec, monkeypatch):
    encoded, images = [], {"a": b"\x89PNG first", "b": b"\x89PNG second"}
    monkeypatch.setattr(wire, "b64encode", lambda png: encoded.append(png) or b"AAAA")
    history = [Prompt("Look.")]
    for name in images:
        history += [Reply(calls=(made := call("weather"),)), Outcome(made, "Rain.", image=name)]
    client = await connect(spec, serve("Seen.", "Again."))
    await client.ask(*history, images=images)
    await client.ask(*history, images=images)
    assert encoded == list(images.values())
