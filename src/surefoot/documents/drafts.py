"""The documents that a run has written, as the text that it wrote them from."""

import asyncio
import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

from surefoot.documents.offer import WRITER
from surefoot.documents.writing.records import Record
from surefoot.documents.writing.tools import edit_document, write_document
from surefoot.kernel.calls import tools_of
from surefoot.kernel.events import Called, Resulted, Wrote
from surefoot.kernel.model import Call
from surefoot.kernel.run import Run
from surefoot.text.markdown import escaped
from surefoot.tools.files import fs_write_file
from surefoot.tools.text_writes import text_of
from surefoot.tools.workspace import is_users

MARKDOWN = {".md", ".markdown"}
HTML = {".html", ".htm"}
TEXT = MARKDOWN | HTML | {".txt", ".csv"}

_WORDS = re.compile(r"[^\W\d]{2}\S* +\S|[一-鿿]{2}")
_CONFIGURATION_NAME = re.compile(r"(?i)(?:requirements|constraints)\b.*|robots|cmakelists")
_SETTING = re.compile(r"\s*(?:#.*|\[.*\]|--?[a-z].*|[\w.\[\],-]+ *[<>=~!]?=.*|[!-~]*)\s*")
_END_OF_HTML = re.compile(r"(?i)(?:</body>\s*)?(?:</html>\s*)?\Z")


@dataclass(frozen=True)
class Draft:
    path: str
    sha256: str
    text: str
    is_rendered: bool
    """The file was made from this Markdown. Otherwise the text is the file."""
    by_model: bool
    """The harness has not changed it since."""
    record: Record
    turn: int = 0
    """Of the model's, when it is looked at."""

    @property
    def is_revision(self) -> bool:
        """The text is only what is new in a file that the user had before."""
        return bool(self.record.revision)

    @property
    def version(self) -> str:
        """In a later turn the model may save the same text again, which needs the same mending."""
        return f"{self.path} {self.sha256[:8]} {self.turn}"

    @property
    def is_html(self) -> bool:
        return not self.is_rendered and PurePath(self.path).suffix.lower() in HTML

    @property
    def is_markdown(self) -> bool:
        return self.is_rendered or PurePath(self.path).suffix.lower() in MARKDOWN

    def escaped(self, line: str) -> str:
        """Plain text, as this format spells it."""
        if self.is_markdown:
            return escaped(line)
        if PurePath(self.path).suffix.lower() == ".csv":
            return '"{}"'.format(line.replace('"', '""'))
        return html.escape(line, quote=False) if self.is_html else line

    def with_appended(self, text: str, lines: Sequence[str], heading: str = "") -> str:
        """`text`, with plain lines at its end: as paragraphs, or as a list under a heading."""
        if not lines:
            return text
        items, title = [*map(self.escaped, lines)], self.escaped(heading)
        if self.is_html:
            listed = [f"<h2>{title}</h2>", "<ul>", *(f"<li>{x}</li>" for x in items), "</ul>"]
            added = listed if heading else [f"<p>{x}</p>" for x in items]
            return _END_OF_HTML.sub(lambda end: "\n".join(["", *added, end[0]]), text, count=1)
        if heading and self.is_markdown:
            items = [f"## {title}", "\n".join(f"- {x}" for x in items)]
        elif heading:
            items = ["\n".join([title, *items])]
        # A revision's text ends with a line that must stay whole.
        kept = text if self.is_revision else f"{text.rstrip()}\n\n"
        return kept + "\n\n".join(items) + "\n\n"[: 1 + self.is_revision]

    def replace_with(self, run: Run, text: str) -> None:
        if self.is_rendered or fs_write_file.name not in tools_of(run):
            tool = write_document if write_document.name in tools_of(run) else edit_document
            run.call(tool.name, path=self.path, markdown=text)
        else:
            run.call(fs_write_file.name, path=self.path, content=text)


async def drafts_of(run: Run) -> list[Draft]:
    """Code, data and files that it only edited are none: a mark would damage them."""
    latest: dict[str, tuple[Wrote, Call]] = {}
    ours = {wrote.path for wrote in run.state.written if wrote not in run.state.artifacts}
    for wrote, call in _writes(run):
        latest[wrote.path] = wrote, call
        if wrote.record or call.name in (write_document.name, fs_write_file.name):
            ours.add(wrote.path)
    found = [
        await asyncio.to_thread(_draft, run, wrote, call, await Record.of(run.blobs, wrote))
        for wrote, call in latest.values()
        if wrote.path in ours
    ]
    return [*filter(None, found)]


def may_write_draft(tool: str, arguments: Mapping[str, Any]) -> bool:
    if tool == fs_write_file.name:
        return PurePath(arguments["path"]).suffix.lower() in TEXT
    return tool in (write_document.name, edit_document.name)


def _writes(run: Run) -> Iterator[tuple[Wrote, Call]]:
    """A file is logged just before the result of the call that wrote it."""
    calls = {outcome.call.id: outcome.call for outcome in run.state.outcomes}
    wrote = None
    for event in run.state.events:
        if isinstance(event, Wrote) and not event.version_of:
            wrote = event
        elif isinstance(event, Resulted) and wrote:
            yield wrote, calls[event.call]
            wrote = None


def _draft(run: Run, wrote: Wrote, call: Call, record: Record) -> Draft | None:
    file = run.workspace / wrote.path
    if not file.is_file() or is_users(run, file):
        return None
    by_model = Called(call) not in run.state.events
    draft = partial(
        Draft,
        wrote.path,
        wrote.sha256,
        by_model=by_model,
        record=record,
        turn=run.state.counts.turns,
    )
    if record.revision:
        return draft(record.revision.text, is_rendered=True)
    if record.markdown or call.name == write_document.name:  # A release kept it only in the call.
        text = record.markdown or write_document.parse(call.arguments)["markdown"]
        return draft(text, is_rendered=True)
    suffix = file.suffix.lower()
    if suffix not in TEXT or not (found := text_of(file, file.read_bytes())):
        return None
    text = found.plain
    is_deliverable = run.state.started.agent == WRITER or "path" in run.state.started.labels
    is_prose = suffix in MARKDOWN | HTML or (suffix == ".txt" and _is_prose(file.stem, text))
    return draft(text, is_rendered=False) if is_prose or is_deliverable else None


def _is_prose(stem: str, text: str) -> bool:
    """Some line has words and blanks, and is no setting."""
    lines = (line for line in text.splitlines() if not _SETTING.fullmatch(line))
    return not _CONFIGURATION_NAME.fullmatch(stem) and any(map(_WORDS.search, lines))
