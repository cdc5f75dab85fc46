"""A guarantee that an agent's file can declare: it has written a file."""

import asyncio
import hashlib
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from surefoot.agents.prompts import prompt
from surefoot.kernel.calls import tools_of
from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import Noted, Replied
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.files import NOT_TEXT
from surefoot.tools.workspace import inside

_TOPIC = "file.found"
_RENDERED = (".docx", ".pptx", ".xlsx", ".pdf", ".html", ".md")
_PROSE = (".docx", ".pptx", ".md", ".txt")
_FENCED = re.compile(r"^(`{3,})(\w*)[^\n]*\n(.*?)^\1[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADED = re.compile(r"^#{1,3} \S[^\n]*\n+\S.*", re.DOTALL | re.MULTILINE)
_SUFFIXES = {
    "markdown": ".md",
    "text": ".txt",
    "python": ".py",
    "bash": ".sh",
    "rust": ".rs",
    "javascript": ".js",
    "typescript": ".ts",
    "yaml": ".yml",
}


@dataclass(frozen=True)
class _Found:
    size: int
    modified: str
    sha256: str


def writer_of(path: str, tools: Collection[str]) -> str | None:
    """Which of these tools can write such a file."""
    suffix = Path(path).suffix.lower()
    if "fs_write_file" in tools and suffix not in NOT_TEXT:
        return "fs_write_file"
    return "write_document" if "write_document" in tools and suffix in _RENDERED else None


class FileExists(Guarantee):
    """Reminds, forces the tool that writes it, and saves what the model gave as a reply instead."""

    def __init__(self, path: str) -> None:
        self._path = path

    async def start(self, run: Run) -> None:
        run.tell(prompt("file_due", path=self._path))
        if found := await asyncio.to_thread(self._found, run):
            run.journal.record(Noted(_TOPIC, {"path": self._path, **vars(found)}))

    async def check(self, run: Run) -> Unmet | None:
        now, before = await asyncio.to_thread(self._found, run), self._before(run)
        if now and now.size and now != before:
            # A build may make the same file again, and so does `touch`.
            same = before and before.sha256 == now.sha256
            if same or self._path in run.state.warnings:
                unchanged = [f"{self._path} was written, but holds what it did before the run."]
                run.warn(*(unchanged if same else ()), subject=self._path)
            return None
        tool, fix = writer_of(self._path, tools_of(run)), None
        if tool and (draft := max(self._drafts(run, tool), key=len, default="")):
            field = "markdown" if tool == "write_document" else "content"
            fix = partial(run.call, tool, path=self._path, **{field: draft})
        reason = prompt("file_missing", path=self._path, size=now and now.size, tool=tool)
        return Unmet(reason, tool=tool, fix=fix, subject=self._path)

    def _found(self, run: Run) -> _Found | None:
        with suppress(ToolError, OSError):
            if (file := inside(run, self._path)).is_file():
                with file.open("rb") as opened:
                    sha256 = hashlib.file_digest(opened, "sha256").hexdigest()
                return _Found(file.stat().st_size, str(file.stat().st_mtime_ns), sha256)
        return None

    def _before(self, run: Run) -> _Found | None:
        for event in run.state.events:
            match event:
                case Noted(topic, {"path": self._path, **found}) if topic == _TOPIC:
                    return _Found(**found)
                case _:
                    pass
        return None

    def _drafts(self, run: Run, tool: str) -> Iterator[str]:
        """Only what is plainly the file, so that a claim or an apology never passes for it."""
        suffix = Path(self._path).suffix.lower()
        prose = suffix in _PROSE or tool == "write_document"
        kinds = {".md"} if tool == "write_document" else {suffix, *[".md"] * prose}
        for event in run.state.events:
            if not isinstance(event, Replied) or event.reply.cut_off:
                continue
            text = event.reply.text
            for _, language, block in _FENCED.findall(text):
                if (
                    kinds & {f".{language.lower()}", _SUFFIXES.get(language.lower())}
                    and block.strip()
                ):
                    yield block
            # A comment in a block of code looks like a heading.
            if prose and (headed := _HEADED.search(_FENCED.sub(_blanked, text))):
                yield text[headed.start() :] + "\n"
            if suffix == ".json" and text.lstrip().startswith(("{", "[")):
                with suppress(ValueError, RecursionError):
                    json.loads(text)
                    yield text


def _blanked(block: re.Match[str]) -> str:
    return "x" * len(block[0])
