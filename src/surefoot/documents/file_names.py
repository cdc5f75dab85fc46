"""The file name and format that a choice asks for."""

import re
from collections.abc import Collection

from surefoot.documents.translations import Translation

DEFAULT_FORMAT = ".docx"

_NAMED = re.compile(r"\w[\w.-]{0,60}\.(docx|pptx|xlsx|html|md)(?![a-z0-9])", re.IGNORECASE)
# Chinese puts no space before a name.
_BEFORE_A_NAME = re.compile(r"[存名]为|[写做生]成|叫做?|写一?[份个]|做一?[份个]")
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
        ".docx": r"reports?|summary(?! table)|报告|总结(?!表)",
        ".pptx": r"slides?|deck|presentation|幻灯片?|演示",
        ".xlsx": r"tables?|spreadsheets?|表格|[览总比细]表",
    },
)


def file_name(choice: str, translation: Translation, attached: Collection[str]) -> str:
    for name in attached:
        choice = choice.replace(name, " ")
    if named := _NAMED.search(_BEFORE_A_NAME.sub(" ", choice)):
        return named[0]
    suffix = format_in(choice) or DEFAULT_FORMAT
    return translation.file_names.get(suffix, translation.file_names[DEFAULT_FORMAT]) + suffix


def format_in(choice: str) -> str | None:
    for words in _FORMAT_WORDS:
        found = {
            match.start(): suffix
            for suffix, pattern in words.items()
            if (match := re.search(rf"(?<![a-z])({pattern})(?![a-z])", choice.lower()))
        }
        if found:
            return found[min(found)]
    return None
