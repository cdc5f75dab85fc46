"""A model that edits no file is asked to reword just the slide or section that the user named."""

import asyncio
import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from surefoot.attachments.source import read_source
from surefoot.attachments.upload import read_upload
from surefoot.documents.coverage import keywords, without_calls
from surefoot.documents.prompts import prompt
from surefoot.documents.writing.records import documents
from surefoot.kernel.errors import BadInput, ModelError
from surefoot.kernel.run import Run
from surefoot.text.numerals import NUMERAL, numeral_value

MAX_CHARS = 4_000
SHORTER = 0.85
"""A text that keeps more of its length has not been shortened."""

_SHORTER = re.compile(r"(?i)short|condens|tighten|trim|concise|brief|cut down|[短简减]|压缩")
_REWORDED = re.compile(
    r"(?i)rew(?:ord|rit)|rephras|simpl|expand|polish|formal|润色|[改重扩]写|正式"
)
_NUMBERED = re.compile(
    rf"(?i)(slide|section) (\d+|{NUMERAL})|第 ?(\d+|{NUMERAL}) ?([页张]|节|部分|章)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = re.compile(rf"(?i)({'|'.join(_ORDINALS)}) (slide|section)\b")
_NOT_PROSE = re.compile(r"\[|>|\||.* \| |(?:Source|数据来源)[:：]")


class Passage(NamedTuple):
    path: str
    name: str
    """For `edit_document`."""
    lines: list[str]
    """As a reader gives them, without the heading."""

    @property
    def prose(self) -> str:
        return "\n".join(line for line in self.lines if not _NOT_PROSE.match(line))

    @property
    def tables(self) -> list[str]:
        """A chart's too: the editor knows it for that chart's, and keeps the chart."""
        runs = groupby(self.lines, key=lambda line: " | " in line or line.startswith("| "))
        return ["\n".join(map(_boxed, rows)) for is_table, rows in runs if is_table]


async def rewritten(run: Run) -> dict[str, str] | None:
    """The arguments of the edit, if the message asks for other words and the model gives some."""
    wish = run.state.requests[-1].text
    if not (_SHORTER.search(wish) or _REWORDED.search(wish)):
        return None
    with suppress(BadInput, ModelError):
        if (passage := await _named(run, wish)) and 0 < len(old := passage.prose) <= MAX_CHARS:
            shorter, bullets = _SHORTER.search(wish), len(re.findall(r"(?m)^(?:-|\d+\.) ", old))
            question = prompt("rewrite", text=old, wish=wish, shorter=shorter, bullets=bullets)
            reply = await run.consult(question, "rewrite", max_tokens=2_000)
            answer = "" if reply.cut_off else without_calls(reply.text)
            new = re.sub(r"(?m)\A.{0,100}[:：]\n+|^(?:#|```).*\n?", "", answer).strip()
            is_about_it = 2 * len(keywords(new) & keywords(old)) > len(keywords(new)) > 1
            if is_about_it and new != old and (len(new) < SHORTER * len(old) or not shorter):
                markdown = "\n\n".join([new, *passage.tables])
                return {"path": passage.path, "section": passage.name, "markdown": markdown}
    return None


async def _named(run: Run, wish: str) -> Passage | None:
    """One slide or section, by its number or its heading, of the latest file that has it."""
    counted = _ORDINAL.sub(lambda x: f"{x[2]} {_ORDINALS.index(x[1].lower()) + 1}", wish)
    numbered = _NUMBERED.findall(counted)
    for path in (x for x in reversed(documents(run)) if x.lower().endswith((".docx", ".pptx"))):
        content = await asyncio.to_thread(read_upload, run.workspace / path)
        text, is_deck = (await read_source(path, content)).text, path.lower().endswith(".pptx")
        start = r"(?m)^\[slide \d+\]\n(?:## (.*))?" if is_deck else r"(?m)^#+ (.*)"
        _, *pieces = re.split(start, text)
        parts = [
            (x or "", y.strip().split("\n")) for x, y in zip(pieces[::2], pieces[1::2], strict=True)
        ]
        found = [at for at, (x, _) in enumerate(parts) if x and x.casefold() in wish.casefold()]
        if len(numbered) == 1:
            kind, number, han, counter = numbered[0]
            if is_deck != (kind.lower() == "slide" or counter in ("页", "张")):
                continue
            count = int(x) if (x := number or han).isdecimal() else int(numeral_value(x))
            # In a report, only top headings count, and the title does not.
            tops = [at for at, x in enumerate(re.findall(r"(?m)^#+ ", text)) if x == "# "][1:]
            found = [*(range(len(parts)) if is_deck else tops)][count - 1 : count] if count else []
        if len(found) == 1 and len(numbered) < 2:
            heading, lines = parts[found[0]]
            return Passage(path, str(found[0] + 1) if is_deck else heading, lines)
    return None


def _boxed(row: str) -> str:
    return f"|{' ' * row.startswith('|')}{row} |"
