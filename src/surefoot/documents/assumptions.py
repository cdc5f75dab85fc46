"""The guarantee that a document says what the totals of a dirty table assume."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from surefoot.documents import materials
from surefoot.documents.drafts import MARKDOWN, Draft, drafts_of
from surefoot.documents.prompts import prompt
from surefoot.documents.tables import assumptions, table_warnings, tables_in
from surefoot.documents.translations import TRANSLATIONS, Translation, translation_for
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tables.markdown import escaped
from surefoot.tables.table import Table
from surefoot.verification.marks import MARK

MAX_TABLES = 6


class AssumptionsStated(Guarantee):
    """Where totals had to leave rows out, or a table is at odds with itself, the reader is told."""

    async def check(self, run: Run) -> Unmet | None:
        files = materials.readable(run.state.attachments.values())
        if not files or not (drafts := await drafts_of(run)):
            return None
        tables = [table for file in files for table in await tables_in(run.blobs, file)]
        dirty = [table for table in tables if any(note.warns for note in table.notes)][:MAX_TABLES]
        language = (await materials.language(run, files)).language
        run.warn(*(x for table in dirty for x in table_warnings(table, language)), subject="tables")
        for draft in drafts if dirty else ():
            is_markdown = draft.is_rendered or PurePath(draft.path).suffix.lower() in MARKDOWN
            if is_markdown and (text := _with_assumptions(draft, dirty)) != draft.text:
                fix = partial(draft.replace_with, run, text)
                return Unmet(
                    prompt("assuming", path=draft.path), reminders=0, subject=draft.version, fix=fix
                )
        return None


def _with_assumptions(draft: Draft, tables: Sequence[Table]) -> str:
    for translation in TRANSLATIONS.values():
        if all(line in MARK.sub("", draft.text) for line in _assumed(tables, translation)):
            return draft.text
    translation = translation_for(draft.text)
    lines = [line for line in _assumed(tables, translation) if line not in draft.text]
    return "\n".join([draft.text.rstrip(), "", f"## {translation.assumptions}", "", *lines, ""])


def _assumed(tables: Sequence[Table], translation: Translation) -> list[str]:
    return [
        f"- {escaped(table.title)}: {sentence}"
        for table in tables
        for sentence in assumptions(table, translation.language)
    ]
