"""The documents that a run has written, as the text that it wrote them from."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import PurePath

from surefoot.documents.tools import write_document
from surefoot.kernel.calls import tools_of
from surefoot.kernel.events import Resulted, Wrote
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
    calls = {outcome.call.id: outcome.call for outcome in run.state.outcomes if not outcome.error}
    earlier = {wrote.path for wrote in run.state.written if wrote not in run.state.artifacts}
    whole: set[str] = set()
    latest: dict[str, tuple[Wrote, str | None]] = {}
    wrote = None
    for event in run.state.events:
        if isinstance(event, Wrote):
            wrote = event
        elif isinstance(event, Resulted) and wrote:
            call, markdown = calls.get(event.call), None
            if call and call.name == write_document.name:
                markdown = write_document.parse(call.arguments)["markdown"]
            if call and call.name in (write_document.name, fs_write_file.name):
                whole.add(wrote.path)
            latest[wrote.path], wrote = (wrote, markdown), None
    ours = (each for path, each in latest.items() if path in whole or path in earlier)
    return [draft for each in ours if (draft := await asyncio.to_thread(_draft, run, *each))]


def _draft(run: Run, wrote: Wrote, markdown: str | None) -> Draft | None:
    file = run.workspace / wrote.path
    if not file.is_file() or is_users(run, file):
        return None
    if markdown is not None:
        return Draft(wrote.path, wrote.sha256, markdown, is_rendered=True)
    suffix, text = file.suffix.lower(), file.read_text("utf-8", "replace")
    is_prose = suffix in MARKDOWN | HTML or (suffix == ".txt" and _SENTENCE.search(text))
    is_deliverable = "path" in run.state.started.labels and suffix in (".csv", ".txt")
    return Draft(wrote.path, wrote.sha256, text, False) if is_prose or is_deliverable else None
