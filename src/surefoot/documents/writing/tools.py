"""The tools that write a document and change one."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from weakref import WeakValueDictionary

from surefoot.documents.render import checked
from surefoot.documents.writing import versions
from surefoot.documents.writing.assets import with_query_results
from surefoot.documents.writing.records import Record, unreported
from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import tool
from surefoot.tools.file_risks import edit_risk, write_risk
from surefoot.tools.workspace import is_users, save

# Two children that pick one name must not both find it free, nor both revise one file.
_writing: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


@tool(effect="write", idempotent=True)
async def write_document(run: Run, path: str, markdown: str) -> str:
    """Save Markdown as .docx, .pptx, .xlsx, .pdf, .html or .md, by the path's extension.
    A table between `::: chart bar` (or line, pie, stacked) and `:::` becomes a chart, and a cell
    `{=SUM([Amount])}` a formula. In a document that you wrote before, it replaces the sections
    that you give."""
    from surefoot.documents.writing.calls import write

    text = with_query_results(run, checked(markdown))
    return await _once(run, lambda: write(run, path, text))


@tool(effect="write", idempotent=True)
async def edit_document(
    run: Run, path: str, markdown: str, section: str = "", after: str = "", phrase: str = ""
) -> str:
    """Change part of a document, and keep the rest. `markdown` replaces a `section` (a heading or
    a slide's number) or an exact `phrase`, or goes `after` a section. Empty `markdown` removes.
    A user's own file is edited into a copy."""
    from surefoot.documents.writing.calls import edit

    if sum(map(bool, (section, after, phrase))) > 1:
        raise ToolError("Give only one of section, after and phrase.")
    text = with_query_results(run, checked(markdown)) if markdown.strip() else ""
    return await _once(run, lambda: edit(run, path, text, section, after, phrase))


write_document.risk, edit_document.risk = write_risk, edit_risk


async def _once(run: Run, change: Callable[[], Awaitable[str]]) -> str:
    """After a crash, a file that was logged is put in place, and not changed a second time."""
    async with _writing.setdefault(run.workspace, asyncio.Lock()):
        if not (wrote := unreported(run)):
            return await change()
        content, file = await run.blobs.get(wrote.sha256), run.workspace / wrote.path
        if file.is_file() and is_users(run, file):  # They may have edited it since.
            await versions.keep(run, file, [await asyncio.to_thread(file.read_bytes)])
        await save(run, file, content, record=wrote.record)
        return (await Record.of(run.blobs, wrote)).result
