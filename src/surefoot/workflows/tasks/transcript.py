"""A task's log, as a person reads it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from surefoot.checks import notes
from surefoot.kernel import events as e
from surefoot.kernel.model import Reply
from surefoot.store.records import Entry, RunRow
from surefoot.workflows.drivers import events as d
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.progress import Attempt, TaskProgress

Stream = Literal["stdout", "stderr", "note"]


@dataclass(frozen=True)
class LogPiece:
    """`run` and `step` are null for the task's own notes. Output may end within a line."""

    position: int
    at: float
    run: str | None
    step: str | None
    stream: Stream
    text: str


def transcript(
    progress: TaskProgress, rows: Sequence[RunRow], entries: Sequence[Entry]
) -> Iterator[LogPiece]:
    attempts = progress.attempts
    owners = {row.id: attempts.get(row.id) or attempts.get(row.parent or "") for row in rows}
    for entry in entries:
        attempt = owners[entry.run]
        run, step = (attempt.run, attempt.slot.step) if attempt else (None, None)
        match fact := f.read(entry.event):
            case d.Output(stream, text):
                yield LogPiece(entry.position, entry.at, run, step, stream, text)
            case d.AssistantText(text) | e.Replied(reply=Reply(text=text)) if text.strip():
                yield LogPiece(entry.position, entry.at, run, step, "stdout", f"{text}\n")
            case _:
                pass
        for text in filter(None, _notes(fact, attempt, entry.run)):
            yield LogPiece(entry.position, entry.at, run, step, "note", text)


def _notes(fact: f.Fact | e.Event, attempt: Attempt | None, run: str) -> list[str | None]:
    match fact:
        case f.CycleBegan(cycle):
            return [f"Cycle {cycle} begins."]
        case f.Skipped(slot, reason):
            item = f" for item {slot.item}" if slot.item else ""
            return [f"Step {slot.step} is skipped in cycle {slot.cycle}{item}: {reason}"]
        case f.Responded(slot, to):
            return [f"Step {_named(slot)} runs because {' and '.join(to)} failed."]
        case f.Handled(slot, how):
            return [f"The failure of step {_named(slot)} is handled. {how}"]
        case f.Marked(slot, status):
            return [f"Step {slot.step} sets the status {status}."]
        case f.Finalized(item, status, reason):
            return [f"Item {item} is {status}. {reason}"]
        case f.LoopEnded(reason):
            return [f"The loop ends: {reason}"]
        case f.Resumed(items, failed):
            again = ", ".join(items or map(_named, failed))
            return [f"The user retries {again}." if again else "The user resumes it."]
        case f.OutcomeUnknown(reason):
            return [f"Its outcome is unknown. {reason}"]
        case e.Started() if attempt and attempt.run == run:
            return [attempt.assigned.reason]
        case d.ToolCall(_, tool, arguments):
            return [f"{tool} {arguments}"]
        case e.Replied(reply):
            return [f"{call.name} {call.arguments}" for call in reply.calls]
        case d.ToolResult(_, text, error) | e.Resulted(_, text, error):
            return [f"{'Error' if error else 'Result'}: {text}"]
        case e.Warned(warnings):
            return [*warnings]
        case d.RequestFailed(reason):
            return [f"The provider failed: {reason}"]
        case d.PermissionDenied(tool):
            return [f"{tool} was denied."]
        case d.Notice(text) | e.Asked(title=text):
            return [text]
        case f.Finished(usage=usage, new_tickets=tickets):
            cost = "" if usage.cost_usd is None else f", ${usage.cost_usd:.4f}"
            spent = f"{usage.input_tokens} tokens in, {usage.output_tokens} out{cost}."
            return [spent if usage.input_tokens else None, *(f"Ticket: {t}" for t in tickets)]
        case e.Ended("completed", "") if attempt and attempt.run == run:
            return ["It succeeded, with no output."]
        case e.Ended("cancelled") if attempt and attempt.run == run and attempt.ending:
            return [f"The step was interrupted. {attempt.ending.reason}"]  # The task's reason.
        case e.Noted(notes.TOPIC, {"text": str(text), "output": str(undone)}):
            return [text, undone]
        case e.Noted("sandbox.absent", {"warning": str(warning)}):
            return [warning]
        case e.Ended(status, _, reason) if not attempt or attempt.run == run:
            return [reason if attempt or reason else f"The task is {status}."]
        case _:
            return []


def _named(slot: f.Slot) -> str:
    return f"{slot.step} ({slot.item})" if slot.item else slot.step
