"""A run's state, as a fold of its events."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from surefoot.kernel import events as e
from surefoot.kernel.history import History
from surefoot.kernel.model import Call, Outcome, Reply, Usage
from surefoot.kernel.prompts import prompt

RECENT = 24
"""How many of the latest turns are searched for repeats."""

_MILESTONE = e.Input | e.Extracted | e.Asked | e.Delegated | e.Wrote | e.Noted | e.Ended


@dataclass
class OpenCall:
    call: Call
    by_harness: bool = False
    began: bool = False
    approved: bool = False
    waits_on: e.Asked | e.Delegated | None = None


@dataclass
class Child:
    delegated: e.Delegated
    returned: e.Returned | None = None

    @property
    def answer(self) -> str | None:
        """None unless it has completed."""
        ending = self.returned and self.returned.ending
        return ending.answer if ending and ending.status == "completed" else None


@dataclass
class BreakerCounts:
    """The model's work since the user last wrote, which is what the breakers watch."""

    turns: int = 0
    tokens: int = 0
    cost_usd: float = 0
    is_cost_known: bool = True
    seconds: float = 0
    empty_replies: int = 0
    """Replies in a row that were blank, or cut off inside a call."""
    recent: deque[int] = field(default_factory=lambda: deque(maxlen=RECENT))
    """Fingerprints of the latest turns: their calls and results."""
    halted: e.Halted | None = None

    @property
    def repeats(self) -> int:
        """How often the last turn has happened since anything new did."""
        turns = list(self.recent)
        new = max((i for i, turn in enumerate(turns) if turn not in turns[:i]), default=0)
        return 1 + turns[new + 1 :].count(turns[-1]) if turns else 0

    def spend(self, usage: Usage, seconds: float = 0) -> None:
        self.tokens += usage.input_tokens + usage.output_tokens
        self.cost_usd += usage.cost_usd or 0
        self.is_cost_known &= usage.cost_usd is not None or usage == Usage()
        self.seconds += seconds


class State:
    """Top-level runs continue one another, so the fold starts with those that came before."""

    def __init__(self, events: Iterable[e.Event] = ()) -> None:
        self.history = History()
        self.declared: tuple[str, ...] = ()
        """The tools that the model last had declared to it."""
        self.attachments: dict[str, e.Attachment] = {}
        self.children: dict[str, Child] = {}
        self.written: list[e.Wrote] = []
        self.seen: dict[str, str] = {}
        """Each file's SHA-256 as it was last read or written, by its path."""
        self.words = ""
        """The latest request that had any text."""
        self.spilled: set[str] = set()
        self.earlier: list[e.Event] = []
        """What the runs before this one were asked, and what came of it."""
        self.events: list[e.Event] = []
        self._begin(e.Started(agent=""))
        for event in events:
            self.apply(event)

    def _begin(self, started: e.Started) -> None:
        self.earlier += [event for event in self.events if isinstance(event, _MILESTONE)]
        self.started = started
        # What an earlier run left unfinished may be tried again.
        self.children = {id: c for id, c in self.children.items() if c.answer is not None}
        self.ended: e.Ended | None = None
        self.events = []
        self.requests: list[e.Requested] = []
        self.unbriefed: deque[e.Input] = deque()
        self.open: dict[str, OpenCall] = {}
        self.outcomes: list[Outcome] = []
        self.working: set[str] = set()
        """Children that have not returned."""
        self.artifacts: list[e.Wrote] = []
        self.warnings: dict[str, tuple[str, ...]] = {}
        """The latest about each subject."""
        self.rungs: Counter[tuple[str, str, e.Rung]] = Counter()
        self.counts = BreakerCounts()
        self.owes_reply = self.fell_back = False
        self.forced: str | None = None
        self.compactions = 0
        """Since the last reply."""
        self.answer = ""
        self.answered_by_harness = False
        self.answer_cut_off = False
        self._turn: list[tuple[str, str, str]] = []

    def apply(self, event: e.Event) -> None:
        match event:
            case e.Started():
                self._begin(event)
            case e.Requested():
                self._request(event)
            case e.Extracted(attachments):
                self._replace_attachments(attachments)
            case e.Briefed():
                self.unbriefed.popleft()
            case e.Told(text, image):
                self._notify(text, image)
            case e.Replied(reply, seconds, declared):
                self.declared = self.declared if declared is None else declared
                self.counts.spend(reply.usage, seconds)
                self._reply(reply)
            case e.Consulted(_, reply, seconds):
                self.counts.spend(reply.usage, seconds)
            case e.Said(text):
                self.history.add_prompt(prompt("notice", text=prompt("said", text=text)))
                self.answer, self.answered_by_harness = text, True
            case e.Called(call):
                self.open[call.id] = OpenCall(call, by_harness=True)
            case e.Began(call):
                self.open[call].began = True
            case e.Wrote():
                self._add_artifacts([event])
            case e.Resulted(call, text, error, spilled, seconds, image, seen):
                self.seen |= seen
                self.counts.seconds += seconds
                self.spilled.update(filter(None, [spilled]))
                self._close(call, text, error=error, image=image)
            case e.Asked(call=call):
                self.open[call].waits_on = event
            case e.Answered():
                self._answer(event)
            case e.Delegated(child=child, call=call):
                self.children[child] = Child(event)
                self.working.add(child)
                if call:
                    self.open[call].waits_on = event
            case e.Returned():
                self._return(event)
            case e.Climbed():
                self._climb(event)
            case e.Compacted(summary, kept):
                self.history.compact(summary, kept)
                self.compactions += 1
            case e.FellBack():
                self.fell_back = True
            case e.Spent(seconds):
                self.counts.seconds += seconds
            case e.Halted():
                self.counts.halted, self.answered_by_harness = event, False
            case e.Ended():
                self._end(event)
            case e.Warned(warnings, subject):
                self.warnings[subject] = warnings
            case e.Noted():
                pass
        self.events.append(event)

    @property
    def materials(self) -> dict[str, e.Attachment]:
        """The attachments that are no templates."""
        return {name: file for name, file in self.attachments.items() if not file.is_template}

    @property
    def cards(self) -> list[e.Asked]:
        """Those that wait for an answer."""
        return [c.waits_on for c in self.open.values() if isinstance(c.waits_on, e.Asked)]

    def _request(self, request: e.Requested) -> None:
        # A message in place of an answer sets the cards aside, or it would never be heard.
        for card in self.cards:
            self._close(card.call, prompt("dismissed"), error=True)
        self.requests.append(request)
        self.unbriefed.append(request)
        self._attach(request.attachments)
        self.words = request.text or self.words
        # A child is shown the files themselves, and a weak one would copy a list of them.
        listed = [f for f in request.attachments if f.problem or not self.started.parent]
        self.history.add_prompt(prompt("request", text=request.text, attachments=listed))
        self.counts, self.owes_reply, self.forced = BreakerCounts(), True, None

    def _replace_attachments(self, attachments: tuple[e.Attachment, ...]) -> None:
        at = [request is self.unbriefed[0] for request in self.requests].index(True)
        self.unbriefed[0] = self.requests[at] = replace(self.requests[at], attachments=attachments)
        self._attach(file for request in self.requests[at:] for file in request.attachments)

    def _attach(self, files: Iterable[e.Attachment]) -> None:
        for file in files:
            if file.is_template:  # The latest comes last, and no namesake takes its place.
                self.attachments.pop(key := f"{file.name} (template)", None)
                self.attachments[key] = file
            else:
                self.attachments[file.name] = file

    def _reply(self, reply: Reply) -> None:
        self.history.add_reply(reply)
        self.open.update({call.id: OpenCall(call) for call in reply.calls})
        self.owes_reply, self.forced, self.compactions = False, None, 0
        self.counts.turns += 1
        if reply.text.strip():
            self.answer, self.answered_by_harness = reply.text.strip(), False
            self.answer_cut_off = reply.cut_off
        if reply.cut_off and reply.calls:
            self.counts.empty_replies += 1
            for call in reply.calls:
                self._close(call.id, prompt("cut_off"), error=True)
        elif not reply.calls and not reply.text.strip():
            self.counts.empty_replies += 1
            self._notify(prompt("blank"))
        else:
            self.counts.empty_replies = 0

    def _answer(self, answered: e.Answered) -> None:
        card = next((card for card in self.cards if card.card == answered.card), None)
        if card is None:
            return  # Another answer, or a message, was quicker.
        self.unbriefed.append(answered)
        if card.kind == "choice":
            self._close(card.call, prompt("chosen", answer=answered.answer))
        elif answered.answer == e.YES:
            self.open[card.call].approved, self.open[card.call].waits_on = True, None
        else:
            self._close(card.call, prompt("denied"), error=True)

    def _return(self, returned: e.Returned) -> None:
        child = self.children[returned.child]
        child.returned = returned
        self.working.remove(returned.child)
        self.unbriefed.append(returned)
        self.counts.spend(returned.usage)
        self._add_artifacts(returned.artifacts)
        text = prompt("returned", agent=child.delegated.agent, **vars(returned))
        if child.delegated.call:
            self._close(child.delegated.call, text, error=returned.ending.status != "completed")
        else:
            self._notify(text)

    def _climb(self, climbed: e.Climbed) -> None:
        self.rungs[climbed.guarantee, climbed.subject, climbed.rung] += 1
        if climbed.rung == "remind":
            self._notify(climbed.reason)
        elif climbed.rung == "force":
            self._notify(prompt("force", reason=climbed.reason, tool=climbed.tool))
            self.forced = climbed.tool

    def _end(self, ended: e.Ended) -> None:
        self.ended = ended
        for call in list(self.open.values()):
            text = prompt("unfinished", status=ended.status, began=call.began)
            self._close(call.call.id, text, error=True)
        if self.working:
            self._notify(prompt("abandoned", status=ended.status))

    def _close(
        self, call_id: str, text: str, *, error: bool = False, image: str | None = None
    ) -> None:
        closed = self.open.pop(call_id)
        outcome = Outcome(closed.call, text, error, image)
        self.outcomes.append(outcome)
        if closed.by_harness:
            # A call in a reply that the model never wrote would lack the provider's signature.
            notice = prompt("called", name=closed.call.name, text=text)
            self.history.add_prompt(prompt("notice", text=notice), image)
            self.owes_reply |= closed.waits_on is not None
            return
        self.history.add_outcome(outcome)
        self.owes_reply = True
        self._turn.append((closed.call.name, closed.call.arguments, text))
        if all(call.by_harness for call in self.open.values()):
            self.counts.recent.append(hash(tuple(self._turn)))
            self._turn = []
            if self.counts.repeats == 3:
                self._notify(prompt("repeating"))

    def _notify(self, text: str, image: str | None = None) -> None:
        # Only a top-level run hears from both the user and the harness.
        self.history.add_prompt(text if self.started.parent else prompt("notice", text=text), image)
        self.owes_reply = True

    def _add_artifacts(self, artifacts: Sequence[e.Wrote]) -> None:
        self.artifacts += [wrote for wrote in artifacts if not (wrote.version_of or wrote.in_draft)]
        self.written += artifacts
