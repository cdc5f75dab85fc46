"""A log cut at any event, and closed so that it stands alone. No call in it is left to run."""

import re
import time
from collections import Counter, defaultdict
from dataclasses import replace

from surefoot.conversations.prompts import prompt
from surefoot.kernel import events as e
from surefoot.kernel.fold import State
from surefoot.kernel.model import new_id
from surefoot.store.codec import decode, encode
from surefoot.store.records import Entry, Snapshot

_RUN_ID = re.compile(r'(?<=")run_[0-9a-f]+(?=")')


def fork_log(original: Snapshot, position: int) -> list[Entry]:
    """A run that waits for a person goes on waiting. Any other that is at work is cancelled."""
    log = _ForkedLog(original, position)
    for run, state in log.states.items():
        if not state.started.parent:
            log.close(run, may_wait=True)
    top = [run for run, state in log.states.items() if not state.started.parent][-1]
    log.add(top, e.Noted("fork", {"conversation": original.id, "position": position}))
    return _renamed(log.entries)


class _ForkedLog:
    def __init__(self, original: Snapshot, position: int) -> None:
        self.entries: list[Entry] = []
        self.states: defaultdict[str, State] = defaultdict(State)
        self._seqs: Counter[str] = Counter()
        kept, later = original.entries[:position], original.entries[position:]
        children = {x.event.child for x in kept if isinstance(x.event, e.Delegated)}
        # A child starts, with its task, in the commit that delegates it.
        for entry in [*kept, *(x for x in later if x.run in children and x.seq < 2)]:
            self.add(entry.run, entry.event, entry.at)
        since = [*(x.event for x in later), *(event for _, event in original.inbox)]
        self._granted = {x.card for x in since if isinstance(x, e.Answered) and x.answer == e.YES}

    def add(self, run: str, event: e.Event, at: float | None = None) -> None:
        position, seq = len(self.entries) + 1, self._seqs[run]
        self.entries.append(Entry(position, run, seq, at or time.time(), event))
        self.states[run].apply(event)
        self._seqs[run] += 1

    def close(self, run: str, *, may_wait: bool) -> None:
        state = self.states[run]
        waits = may_wait and self._waits(run)
        for child in [child for child in state.children if child in state.working]:
            self.close(child, may_wait=waits)
            if (ending := self.states[child].ended) and not state.ended:
                self.add(run, e.Returned(child, ending, tuple(self.states[child].artifacts)))
        for id, call in list(state.open.items()):
            if not (waits and call.waits_on):
                self.add(run, e.Resulted(id, prompt("forked"), error=True))
        if not waits and not state.ended:
            self.add(run, e.Ended("cancelled", state.answer, "The conversation was forked here."))

    def _waits(self, run: str) -> bool:
        """An approval that the original went on to grant is spent."""
        state = self.states[run]
        if state.ended or any(
            c.kind == "approval" and c.card in self._granted for c in state.cards
        ):
            return False
        return bool(state.cards) or any(map(self._waits, state.working))


def _renamed(entries: list[Entry]) -> list[Entry]:
    """By their shape, as a run's id may stand in any field, such as a rung's subject."""
    names = {run: new_id("run") for run in {entry.run for entry in entries}}

    def renamed(event: e.Event) -> e.Event:
        return decode(_RUN_ID.sub(lambda id: names.get(id[0], id[0]), encode(event)))

    return [replace(x, run=names[x.run], event=renamed(x.event)) for x in entries]
