"""What a weak model leaves out of a report: a real title, headings by topic, and the tables."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from surefoot.documents.coverage import keywords
from surefoot.documents.tables import totals_markdown
from surefoot.documents.translations import Translation
from surefoot.tables.markdown import escaped
from surefoot.tables.table import Table
from surefoot.text.search import MARK

MAX_TOPIC_CHARS = 70
MAX_TABLES = 3

_HEADING = re.compile(r"^(#{1,6}) +(.*?) *$", re.MULTILINE)
_HAS_TABLE = re.compile(r"^.*\|.*\n[ \t]*\|? *:?-{2,}.*$|^\|.*\|\n\|", re.MULTILINE)
_KIND_OF_DOCUMENT = re.compile(
    r"\b(?:an?|the|my|draft|final|short|full|document|report|summary|digest|overview|title|word|docx"
    r"|markdown|of|on|attached|files?|materials?)\b|报告|总结|摘要|文档|材料|标题|[\W_]",
    re.IGNORECASE,
)


class Subject(NamedTuple):
    """One attachment."""

    name: str
    topic: str
    tables: Sequence[Table]


def subject_of(name: str, text: str, tables: Sequence[Table]) -> Subject:
    """Its topic is its own first line, if that is a title, and otherwise comes from its name."""
    lines = (line for line in text[:2000].split("\n") if line.strip() and not MARK.fullmatch(line))
    first = next(lines, "").lstrip("# ").strip()
    if 3 < len(first) <= MAX_TOPIC_CHARS and not re.search(r"\||^\[|[.,:;。，：]$", first):
        return Subject(name, first, tables)
    topic = re.sub(r"[-_.\s]+", " ", PurePath(name).stem).strip()
    return Subject(name, topic[:1].upper() + topic[1:], tables)


def with_tables(markdown: str, subjects: Sequence[Subject], translation: Translation) -> str:
    """Each at the end of the section that is most about it, if the document has no table."""
    if _HAS_TABLE.search(markdown):
        return markdown
    for subject in subjects:
        worded = (totals_markdown(table, translation.language) for table in subject.tables)
        if tables := "\n\n".join([*filter(None, worded)][:MAX_TABLES]):
            end = _end_of_section(markdown, keywords(f"{subject.name} {tables}"))
            # A short table is headed by its file's name, which the section has just said.
            tables = tables.replace(f"### {escaped(subject.name)}\n\n", "")
            markdown = f"{markdown[:end].rstrip()}\n\n{tables}\n\n{markdown[end:]}"
    return markdown


def with_topics(markdown: str, subjects: Sequence[Subject]) -> str:
    """A heading that is a file's name tells a reader nothing."""

    def renamed(heading: re.Match[str]) -> str:
        named = [each for each in subjects if each.name.casefold() in heading[2].casefold()]
        if len(named) != 1:
            return heading[0]
        [subject] = named
        name = rf"(?:file:? )?[(（`*]*{re.escape(subject.name)}[)）`*]*"
        rest = re.sub(name, "", heading[2], flags=re.IGNORECASE).strip(" :：-–—")
        says_more = len(_KIND_OF_DOCUMENT.sub("", re.sub(r"\d", "", rest))) > 3
        return f"{heading[1]} {rest if says_more else escaped(subject.topic)}"

    return _HEADING.sub(renamed, markdown)


def with_title(markdown: str, subjects: Sequence[Subject], translation: Translation) -> str:
    """In place of none, or of one that only says what kind of document this is."""
    opening = _HEADING.match(markdown := markdown.lstrip())
    levels = [len(heading[1]) for heading in _HEADING.finditer(markdown)]
    is_title = opening and (len(opening[1]) == 1 or len(opening[1]) < min(levels[1:], default=7))
    if opening and is_title and _KIND_OF_DOCUMENT.sub("", opening[2]):
        return markdown
    topics = [subject.topic for subject in subjects[:3]]
    title = escaped(translation.separator.join(dict.fromkeys(topics)))
    return f"# {title}\n\n{markdown[opening.end() if opening and is_title else 0 :].lstrip()}"


def _end_of_section(markdown: str, wanted: set[str]) -> int:
    starts = [heading.start() for heading in _HEADING.finditer(markdown)][1:]
    sections = zip([0, *starts], [*starts, len(markdown)], strict=True)
    shared = {end: len(keywords(markdown[start:end]) & wanted) for start, end in sections}
    return max(reversed(shared), key=shared.__getitem__)
