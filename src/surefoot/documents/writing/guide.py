"""What the writer is told before it starts, and what it reads of a document that it made."""

from collections.abc import Mapping
from datetime import date
from pathlib import PurePath
from typing import Any

from surefoot.documents.writing.current import ours
from surefoot.documents.writing.prompts import prompt
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.tools.workspace import inside


class GuideGiven(Guarantee):
    """A small model gets only the date: it copies instructions into its text."""

    async def start(self, run: Run) -> None:
        suffix = PurePath(run.state.started.labels.get("path", "")).suffix.lower()
        run.tell(prompt("guide", today=date.today(), suffix=suffix, small=run.has_small_window))


class MarkdownShown(Guarantee):
    """A PDF or a workbook is revised through its Markdown, which alone has its charts whole."""

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if tool != "fs_read_file" or not arguments["path"].lower().endswith((".pdf", ".xlsx")):
            return None
        current = await ours(run, inside(run, arguments["path"]))
        is_as_written = current and current.as_written is None and not arguments.get("offset")
        return (current.record.markdown or None) if current and is_as_written else None
