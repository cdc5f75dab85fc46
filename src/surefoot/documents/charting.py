"""The guarantee that a document about a table of figures has a chart."""

import asyncio
import re
from functools import partial
from pathlib import PurePath

from surefoot.documents import materials
from surefoot.documents.drafts import drafts_of
from surefoot.documents.intent.charts import wants_no_chart
from surefoot.documents.prompts import prompt
from surefoot.documents.tables import tables_in
from surefoot.documents.translations import translation_for
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run

MAX_TABLES = 20

_DRAWS = re.compile(r"^[ \t]*[:：]{3,}.*(?i:chart|bar|line|pie|stacked|图)", re.MULTILINE)


class ChartDrawn(Guarantee):
    """If the writer drew nothing, the harness draws the computed totals."""

    async def check(self, run: Run) -> Unmet | None:
        files = materials.readable(run.state.attachments.values())
        labels = run.state.started.labels
        # A writer's task also has the digest, whose words are not the user's.
        unwanted = "no chart" in labels if "path" in labels else wants_no_chart(run.state.words)
        if not files or unwanted:
            return None
        for draft in await drafts_of(run):
            suffix = PurePath(draft.path).suffix.lower()
            if not draft.is_rendered or draft.is_revision or suffix == ".md":
                continue
            if _DRAWS.search(draft.text):
                continue
            tables = [table for file in files for table in await tables_in(run.blobs, file)]
            if not tables:
                continue
            from surefoot.documents.outline import with_chart

            text = await asyncio.to_thread(
                with_chart,
                draft.text,
                tables[:MAX_TABLES],
                translation_for(draft.text),
                suffix,
                always="covers" in labels,
                adds_slide="length" not in labels,
            )
            if text != draft.text:
                fix, reason = (
                    partial(draft.replace_with, run, text),
                    prompt("charting", path=draft.path),
                )
                return Unmet(reason, reminders=0, subject=draft.version, fix=fix)
        return None
