"""The documents that a run has written, as the text that it wrote them from."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from surefoot.documents.tools import write_document
from surefoot.kernel.calls import tools_of
from surefoot.kernel.events import Called, Resulted, Wrote
from surefoot.kernel.model import Call
from surefoot.kernel.run import Run
from surefoot.tools.files import fs_write_file
from surefoot.tools.workspace import is_users

MARKDOWN = {".md", ".markdown"}
HTML = {".html", ".htm"}

_SENTENCE = re.compile(r"(?:[^\W\d]+,? ){4}\S+[.!?](?:\s|$)|。")


@dataclass(frozen=True)
class Draft:
    path: str
    sha256: str
    text: str
    is_rendered: bool
    """The file was made from this Markdown. Otherwise the text is the file."""
    by_model: bool
    """The harness has not changed it since."""

    @property
    def version(self) -> str:
        return f"{self.path} {self.sha256[:8]}"

    @property
    def is_html(self) -> bool:
        return not self.is_rendered and PurePath(self.path).suffix.lower() in HTML

    def replace_with(self, run: Run, text: str) -> None:
        if self.is_rendered or fs_write_file.name not in tools_of(run):
            run.call(write_document.name, path=self.path, markdown=text)
        else:
            run.call(fs_write_file.name, path=self.path, content=text)


async def drafts_of(run: Run) -> list[Draft]:
    """Code, data and files that it only edited are none: a mark would damage them."""
    latest: dict[str, tuple[Wrote, Call]] = {}
    ours = {wrote.path for wrote in run.state.written if wrote not in run.state.artifacts}
    for wrote, call in _writes(run):
        latest[wrote.path] = wrote, call
        if call.name in (write_document.name, fs_write_file.name):
            ours.add(wrote.path)
    found = [await asyncio.to_thread(_draft, run, *latest[x]) for x in latest if x in ours]
    return [*filter(None, found)]


def _writes(run: Run) -> Iterator[tuple[Wrote, Call]]:
    """A file is logged just before the result of the call that wrote it."""
    calls = {outcome.call.id: outcome.call for outcome in run.state.outcomes}
    wrote = None
    for event in run.state.events:
        if isinstance(event, Wrote):
            wrote = event
        elif isinstance(event, Resulted) and wrote:
            yield wrote, calls[event.call]
            wrote = None


def _draft(run: Run, wrote: Wrote, call: Call) -> Draft | None:
    file = run.workspace / wrote.path
    if not file.is_file() or is_users(run, file):
        return None
    draft = partial(Draft, wrote.path, wrote.sha256, by_model=Called(call) not in run.state.events)
    if call.name == write_document.name:
        return draft(write_document.parse(call.arguments)["markdown"], is_rendered=True)
    suffix = file.suffix.lower()
    if suffix not in MARKDOWN | HTML | {".txt", ".csv"}:
        return None
    text = file.read_text("utf-8", "replace")
    is_prose = suffix in MARKDOWN | HTML or (suffix == ".txt" and _SENTENCE.search(text))
    is_deliverable = "path" in run.state.started.labels
    return draft(text, is_rendered=False) if is_prose or is_deliverable else None
