"""The writer's guarantees: the chosen document exists, and no file of the user's is lost to it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from surefoot.documents import materials
from surefoot.documents.coverage import usable_prose
from surefoot.documents.drafts import drafts_of
from surefoot.documents.orders import file_name
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import TRANSLATIONS
from surefoot.documents.writing.tools import write_document
from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import Climbed, Format, Halted, Replied
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.workspace import inside, is_users


class DocumentWritten(Guarantee):
    async def start(self, run: Run) -> None:
        if not run.has_small_window:
            await materials.show(run, run.state.attachments.values())
            return
        # Given the files, a small model copies the last. Left to talk, it makes facts up.
        noted = await materials.show(run, run.state.attachments.values(), only_notes=True)
        labels = run.state.started.labels
        reason = prompt(
            "write_now", path=labels["path"], every_file="covers" in labels, noted=noted
        )
        run.journal.record(Climbed(self.name, "", "force", reason, write_document.name))

    async def focus(self, run: Run) -> list[str] | None:
        return [write_document.name] if run.has_small_window else None

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if tool == write_document.name and run.has_small_window and not run.state.counts.halted:
            run.journal.record(Halted("turns", "A small model gets one draft: its next is worse."))
        path = run.state.started.labels["path"]
        if tool == write_document.name and _suffix(arguments["path"]) != _suffix(path):
            raise ToolError(prompt("wrong_format", path=path))
        return None

    async def check(self, run: Run) -> Unmet | None:
        labels = run.state.started.labels
        if not _has_written(run, _suffix(labels["path"])):
            return _unwritten(run, labels["path"], self.name)
        from surefoot.documents.finishing import unfinished

        for draft in await drafts_of(run):
            if draft.is_rendered and (unmet := await unfinished(run, draft)):
                return unmet
        # Its answer is a summary for the main agent, not the document over again.
        climbed = {rung for _, _, rung in run.state.rungs.elements()}
        stepped_in = run.state.counts.halted or "do" in climbed
        if stepped_in and not run.state.answered_by_harness:
            ready = TRANSLATIONS[labels["language"]].ready.format(", ".join(run.artifacts))
            reason = "The document has not been reported."
            subject = f"answer {run.state.counts.turns}"
            return Unmet(reason, reminders=0, subject=subject, fix=partial(run.say, ready))
        return None


class FormatsWritten(Guarantee):
    """An agent that has no writer to delegate to makes the formats of a request itself."""

    async def check(self, run: Run) -> Unmet | None:
        formats: list[Format] = [x for request in run.state.requests for x in request.formats]
        for format in formats:
            if not _has_written(run, f".{format}"):
                translation = await materials.translation(run, run.state.attachments.values())
                return _unwritten(run, file_name(format, translation), self.name, format)
        return None


class UsersFilesKept(Guarantee):
    """`write_document` steps aside by itself. The plain file tools must be stopped."""

    def __init__(self, *, unless_asked: bool = False) -> None:
        self._unless_asked = unless_asked

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if self._unless_asked and run.state.words:
            return None
        if tool in ("fs_write_file", "fs_edit_file"):
            path = arguments["path"]
            if is_users(run, inside(run, path)):
                raise ToolError(f"Refused: {path} is the user's own file. Use another name.")
        return None


def _has_written(run: Run, suffix: str) -> bool:
    files = (run.workspace / path for path in run.artifacts)
    return any(file.suffix.lower() == suffix and file.stat().st_size for file in files)


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _unwritten(run: Run, path: str, guarantee: str, subject: str = "") -> Unmet:
    unmet = partial(Unmet, subject=subject)
    prose = max(map(usable_prose, _all_written(run)), key=len, default="")
    reminded, forced = (run.state.rungs[guarantee, subject, rung] for rung in ("remind", "force"))
    if not run.state.counts.halted and not (forced and (prose or reminded)):
        reason = prompt("unwritten", path=path)
        return unmet(reason, reminders=0 if prose else 1, tool=write_document.name)
    if not prose:
        return unmet(prompt("no_prose", path=path), reminders=0)
    if run.state.rungs[guarantee, subject, "do"]:
        return unmet(run.state.outcomes[-1].text, reminders=0)
    save = partial(run.call, write_document.name, path=path, markdown=prose)
    return unmet(prompt("saving_prose", path=path), reminders=0, fix=save)


def _all_written(run: Run) -> Iterator[str]:
    """All that the model has written, in its replies and in calls that failed."""
    for reply in (event.reply for event in run.state.events if isinstance(event, Replied)):
        texts = [reply.text]
        for call in reply.calls:
            with suppress(ValueError, TypeError):
                match from_json(call.arguments, allow_partial="trailing-strings"):
                    case {"markdown": str(text)} | {"content": str(text)}:
                        texts.append(text)
                    case _:
                        pass
        # The last line of a reply that was cut off stops in mid-sentence.
        yield from ((reply.cut_off and text.rpartition("\n")[0]) or text for text in texts)
