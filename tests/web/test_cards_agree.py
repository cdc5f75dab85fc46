"""The kernel, the result and the page each derive cards from a log. All three must agree."""

import json
import os
import subprocess
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import cast, wait_for
from web.steps import is_main

from surefoot import Agent, Run, tool
from surefoot.conversations.cards import cards_of
from surefoot.kernel.fold import State
from surefoot.store.codec import decode
from surefoot.testing import Fault, call

PLACE = ("position", "run", "seq", "at")
ASKED = {"id", "kind", "title", "options", "status"}
PROGRESS = {"id", "title", "status"}


@pytest.fixture(scope="module")
def page_cards():
    """Gives the page's cards after each entry of a log."""
    command = ["node", Path(__file__).with_name("fold_cards.mjs")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"]}, text=True, **pipes) as node:

        def page_cards(log):
            print(json.dumps(log), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield page_cards


def only(fields, cards):
    return [{field: card[field] for field in fields} for card in cards]


def asked(cards):
    return only(ASKED, (card for card in cards if card["kind"] != "progress"))


def progress(cards):
    return only(PROGRESS, (card for card in cards if card["kind"] == "progress"))


def result_cards(entries):
    """A progress card's status comes from its run's row, which a log's prefix does not have."""
    children = (x.event.child for x in entries if x.event.type == "delegated")
    runs = [
        SimpleNamespace(id=id, status="running") for id in {*children, *(x.run for x in entries)}
    ]
    snapshot = SimpleNamespace(runs=runs, entries=entries, inbox=[])
    return [card.model_dump() for card in cards_of(snapshot)]


def compare(log, final, on_page):
    """After each entry; and at the end, with the cards that the harness itself reports."""
    states, entries = defaultdict(State), []
    for entry, page in zip(log, on_page, strict=True):
        event = decode(json.dumps(entry["event"]))
        states[entry["run"]].apply(event)
        entries.append(SimpleNamespace(run=entry["run"], event=event))
        result = result_cards(entries)

        assert asked(page["asked"]) == asked(result), entry
        assert only({"id", "title"}, page["progress"]) == only({"id", "title"}, progress(result))
        in_kernel = {(run, card.card) for run, state in states.items() for card in state.cards}
        waiting = {
            (card["run"], card["id"]) for card in page["asked"] if card["status"] == "waiting"
        }
        assert in_kernel == waiting, entry

    assert asked(on_page[-1]["asked"]) == asked(final)
    assert on_page[-1]["progress"] == progress(final)
    return [f"{card['kind']} {card['status']}" for card in final]


@tool(effect="exec")
def pay() -> str:
    return "Paid."


@tool
def delegate_payment(run: Run) -> str:
    run.delegate("payer", "Pay", title="Paying", background=False)
    return ""


AGENTS = (
    Agent(name="top", prompt="top", tools=[pay, "confirm_choice", "delegate_task"]),
    Agent(name="payer", prompt="payer", tools=[pay]),
    Agent(name="lead", prompt="lead", tools=[delegate_payment]),
    Agent(name="broken", prompt="broken"),
)
PARTS = {
    "payer": [call("pay"), "Paid it."],
    "lead": [call("delegate_payment"), "Had it paid."],
    "broken": Fault(400),
}


def choice():
    return call("confirm_choice", question="Which?", options=["red", "blue"])


def delegate(profile, *, background=True):
    return call("delegate_task", profile=profile, task="Pay", background=background)


class Conversation:
    """Each method lets the runs settle, compares the three folds and returns the cards."""

    def __init__(self, harness, id, page_cards):
        self.harness, self.id, self._page_cards = harness, id, page_cards

    async def cards(self):
        self.result = await self.harness.resume(self.id)
        # The page gets each event apart from its place.
        log = [
            {key: x[key] for key in PLACE} | {"event": x} for x in await self.harness.log(self.id)
        ]
        return compare(log, self.result.model_dump()["cards"], self._page_cards(log))

    async def answer(self, index, answer):
        await self.harness.answer(self.id, self.result.cards[index].id, answer)
        return await self.cards()

    async def send(self, text="", **message):
        await self.harness.send(text, conversation=self.id, **message)
        return await self.cards()

    async def cancel(self, index=None):
        await self.harness.cancel(self.id if index is None else self.result.cards[index].id)
        return await self.cards()

    async def fork(self, at=None):
        return Conversation(self.harness, await self.harness.fork(self.id, at=at), self._page_cards)


@pytest.fixture
def begin(start, page_cards):
    """Call it with the top-level agent's steps."""

    async def begin(*steps):
        harness, _ = await start(cast(top=[*steps, "Done."], **PARTS), *AGENTS)
        return Conversation(harness, await harness.send("Go", agent="top"), page_cards)

    return begin


async def test_each_card_of_one_reply_takes_its_own_answer(begin):
    chat = await begin([choice(), call("pay"), call("pay")], choice())
    assert await chat.cards() == ["choice waiting", "approval waiting", "approval waiting"]
    assert await chat.answer(1, "yes") == ["choice waiting", "approval done", "approval waiting"]
    assert await chat.answer(2, "no") == ["choice waiting", "approval done", "approval done"]
    assert (await chat.answer(0, 2))[::3] == ["choice done", "choice waiting"]
    assert (await chat.answer(3, "Neither"))[3] == "choice done"


async def test_a_message_sets_aside_the_top_runs_cards_and_not_a_childs(begin):
    chat = await begin([delegate("payer")], [choice(), call("pay")])
    assert sorted(await chat.cards()) == [
        "approval waiting",
        "approval waiting",
        "choice waiting",
        "progress waiting",
    ]
    assert sorted(await chat.send("Never mind")) == [
        "approval cancelled",
        "approval waiting",
        "choice cancelled",
        "progress waiting",
    ]


async def test_cancelling_closes_every_card_and_the_next_run_opens_its_own(begin):
    chat = await begin([choice(), delegate("payer", background=False)], choice())
    assert await chat.cards() == ["choice waiting", "approval waiting"]
    assert await chat.cancel() == ["choice cancelled", "approval cancelled"]
    assert (await chat.send("Again"))[2:] == ["choice waiting"]


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_a_background_child_waits_for_its_approval(begin, answer):
    chat = await begin(delegate("payer"))
    assert await chat.cards() == ["progress waiting", "approval waiting"]
    assert await chat.answer(1, answer) == ["progress done", "approval done"]


async def test_a_background_child_waits_for_its_own_childs_approval(begin):
    chat = await begin(delegate("lead"))
    assert await chat.cards() == ["progress waiting", "approval waiting"]
    assert await chat.answer(1, "yes") == ["progress done", "approval done"]


async def test_one_background_child_fails_and_another_is_cancelled(begin):
    chat = await begin([delegate("broken"), delegate("payer")])
    assert await chat.cards() == ["progress failed", "progress waiting", "approval waiting"]
    assert await chat.cancel(1) == ["progress failed", "progress cancelled", "approval cancelled"]


async def test_a_fork_at_any_event_has_the_same_cards_in_all_three(begin):
    chat = await begin([delegate("payer"), choice(), call("pay")])
    await chat.cards()
    await chat.harness.resume(chat.id, choose=1, yes=True)
    seen = set()
    for event in await chat.harness.log(chat.id):
        seen.update(await (await chat.fork(event["position"])).cards())
    assert seen >= {"approval cancelled", "approval done", "progress cancelled", "progress done"}


async def test_a_card_that_waits_in_a_fork_is_answered_there_alone(begin):
    chat = await begin(delegate("payer"))
    await chat.cards()
    fork = await chat.fork()
    assert await fork.cards() == ["progress waiting", "approval waiting"]
    assert await fork.answer(1, "yes") == ["progress done", "approval done"]
    assert await chat.cards() == ["progress waiting", "approval waiting"]


async def test_a_card_that_a_fork_has_closed_stays_closed_in_a_fork_of_it(begin):
    chat = await begin([call("pay"), choice()])
    await chat.cards()
    at = len(await chat.harness.log(chat.id))
    await chat.answer(0, "yes")
    # The first fork closes both calls, and the second keeps only the first of those events.
    fork = await (await chat.fork(at)).fork(at + 1)
    assert await fork.cards() == ["approval cancelled", "choice waiting"]


def test_background_children_queue_run_and_finish(served, model, hold, page_cards):
    """Over HTTP, as the Python API gives no result while a run is at work."""
    model(lambda request: "I am on it." if is_main(request) else hold("## Digest\n\n- Facts."))
    first, *rest = [served.upload(f"{name}.txt", f"About {name}.") for name in "abcde"]
    id = served.send(attachments=[first])
    for file in rest:
        served.api.post(f"/conversations/{id}/messages", json={"attachments": [file]})

    def read():
        return served.api.get(f"/conversations/{id}").json()["cards"]

    def cards():
        log = served.api.get(f"/log/{id}").json()
        return compare(log, read(), page_cards(log))

    wait_for(lambda: len(read()) == 5)
    running, queued = "progress running", "progress queued"
    assert cards() == [running, running, running, queued, queued]
    served.api.post(f"/cancel/{read()[1]['id']}").raise_for_status()
    assert cards() == [running, "progress cancelled", running, running, queued]
    hold.release()
    served.settle(id)
    assert cards()[:5].count("progress done") == 4
