"""A conversation's outcome, as a fold of its log."""

from collections import defaultdict
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from surefoot.conversations.cards import Card, cards_of
from surefoot.conversations.warnings import warnings_of
from surefoot.engine.active_runs import waits_for_agents
from surefoot.kernel import events as e
from surefoot.kernel.errors import SurefootError
from surefoot.kernel.model import Usage
from surefoot.kernel.tool import described, faults_of
from surefoot.store.records import Snapshot, Status
from surefoot.store.transaction import NOBODY

T = TypeVar("T")


class Artifact(BaseModel):
    path: str
    run: str
    versions: list[str] = Field(default=[], exclude_if=lambda paths: not paths)
    """The files that hold what it was before each revision, oldest first."""


class RunSummary(BaseModel):
    id: str
    parent: str | None
    agent: str
    background: bool
    status: Status


class Result(BaseModel):
    conversation: str
    status: Status
    answer: str
    reason: str | None
    artifacts: list[Artifact]
    cards: list[Card]
    runs: list[RunSummary]
    usage: Usage
    warnings: list[str] = []


class TypedResult(Result, Generic[T]):
    """Of a run that was given `output=`. As JSON it is a plain result."""

    _adapter: TypeAdapter[T]

    @cached_property
    def output(self) -> T:
        """The answer as the type. Unless the run completed, raises SurefootError with why."""
        if self.status != "completed":
            raise SurefootError(
                f"{self.conversation} has no output: its status is {self.status}. "
                f"{self.reason or ''}".strip()
            )
        try:
            return self._adapter.validate_json(self.answer)
        except ValidationError as error:
            faults = described(faults_of(error), "the answer")
            raise SurefootError(
                f"{self.conversation} ended without this output type to check it: {faults}."
            ) from None


def typed(result: Result, adapter: TypeAdapter[T]) -> TypedResult[T]:
    made = TypedResult(**dict(result))
    made._adapter = adapter  # pyright: ignore[reportPrivateUsage]
    return made


def result_of(snapshot: Snapshot) -> Result:
    top = [row for row in snapshot.runs if row.parent is None][-1]
    answer, reason = "", None
    for entry in snapshot.entries:
        event = entry.event
        if entry.run != top.id:
            continue
        if isinstance(event, e.Replied):
            answer = event.reply.text.strip() or answer
        elif isinstance(event, e.Said):
            answer = event.text
        elif isinstance(event, e.Ended):
            reason = event.reason
    if given_up := next((row for row in snapshot.runs if row.worker == NOBODY), None):
        reason = waits_for_agents(given_up, top.agent)
    busy = any(row.status == "running" for row in snapshot.runs)
    return Result(
        conversation=snapshot.id,
        status="running" if busy else top.status,
        answer=answer,
        reason=reason,
        artifacts=_artifacts(snapshot),
        cards=cards_of(snapshot),
        runs=[RunSummary.model_validate(row, from_attributes=True) for row in snapshot.runs],
        usage=e.usage_of(entry.event for entry in snapshot.entries),
        warnings=warnings_of(snapshot.entries),
    )


def _artifacts(snapshot: Snapshot) -> list[Artifact]:
    runs, versions = dict[str, str](), defaultdict[str, dict[str, None]](dict)
    for entry in snapshot.entries:
        if (
            isinstance(wrote := entry.event, e.Wrote)
            and not wrote.in_draft
            and (snapshot.workspace / wrote.path).is_file()
        ):
            if wrote.version_of:
                versions[wrote.version_of][wrote.path] = None
            else:
                runs[wrote.path] = entry.run
    return [Artifact(path=path, run=run, versions=[*versions[path]]) for path, run in runs.items()]
