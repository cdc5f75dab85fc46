"""The file name and format that a choice asks for."""

import re
from collections.abc import Collection

from surefoot.documents.wording import Wording

_NAMED = re.compile(r"[A-Za-z0-9_-]{1,80}\.(docx|pptx|xlsx|html|md)\b", re.IGNORECASE)
# A format's own name counts for more than a kind of document: "a report in Markdown".
_FORMAT_WORDS = (
    {
        ".docx": r"docx|(?<!\d[ -])word",
        ".pptx": r"pptx?|powerpoint",
        ".xlsx": r"xlsx?|excel",
        ".html": r"html|web ?page|网页",
        ".md": r"md|markdown",
    },
    {
        ".docx": r"reports?|报告",
        ".pptx": r"slides?|deck|presentation|幻灯片?|演示",
        ".xlsx": r"tables?|spreadsheets?|表格|[览总比细]表",
    },
)


def file_name(choice: str, wording: Wording, attached: Collection[str]) -> str:
    for name in attached:
        choice = choice.replace(name, " ")
    if named := _NAMED.search(choice):
        return named[0]
    suffix = _format(choice)
    return wording.file_names.get(suffix, wording.file_names[".docx"]) + suffix


def _format(choice: str) -> str:
    for words in _FORMAT_WORDS:
        found = {
            match.start(): suffix
            for suffix, pattern in words.items()
            if (match := re.search(rf"(?<![a-z])({pattern})(?![a-z])", choice.lower()))
        }
        if found:
            return found[min(found)]
    return ".docx"
