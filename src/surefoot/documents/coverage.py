"""Judging by its words whether a text draws on a file, or is a document at all."""

import re
from collections.abc import Collection
from functools import lru_cache

from surefoot.text.search import terms

_COMMON = set(
    terms(
        """about also attached been below could digest document each file following from have help
        here information into like main more other page please provide read report should slide
        some summary than that their them then there these they this were what when which will
        with would your 文件 材料 内容 附件 以下 这些 需要 什么 可以 我们"""
    )
)
_MIN_WORDS = 12
_TALK = re.compile(
    r"\W*(sure|certainly|okay|ok|of course|sorry|i(['’]m| am) (sorry|unable)|i apologi[sz]e"
    r"|i (can ?not|can['’]t|will|need)|i['’]ll|i(['’]ve| have) (now )?(written|saved|created)"
    r"|as an ai|let me know|please (provide|let|tell|specify))\b"
    r"|\W*(好的|抱歉|对不起|我无法|我不能|我将|我会|我已|请提供|请告诉)",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".+?(?:[.!?](?=\s)|[。！？]|$)", re.MULTILINE)
_PREAMBLE = re.compile(
    r"\A(?=[^\n]{0,300}(here is|here['’]s|i will|i have|以下是|如下))"
    r"[^#\n]{1,400}\n+(?=#|\*\*|```)",
    re.IGNORECASE,
)
_CALL = re.compile(r"<tool_call>.*?(</tool_call>|\Z)", re.DOTALL)


def keywords(text: str) -> set[str]:
    """Terms that are unlikely to be shared by chance."""
    return set(_keywords(text[:100_000]))


@lru_cache(128)  # A digest is checked again after each file that it skipped.
def _keywords(text: str) -> tuple[str, ...]:
    found = set(terms(text)) - _COMMON
    return tuple(t for t in found if len(t) >= (4 if t.isalpha() and t.isascii() else 2))


def has_keywords(text: str, wanted: set[str], count: int) -> bool:
    return len(keywords(text) & wanted) >= min(count, len(wanted))


def sections(text: str, names: Collection[str]) -> dict[str, str]:
    """The lines about each file: from one that names it, to one that names only others."""
    longest_first = sorted(names, key=len, reverse=True)
    named = re.compile(rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, longest_first))})", re.I)
    found: dict[str, list[str]] = {name: [] for name in names}
    current: list[str] = []
    for line in text.splitlines():
        mentions = {mention.casefold() for mention in named.findall(line)}
        current = [name for name in names if name.casefold() in mentions] or current
        if not mentions or keywords(named.sub("", line)):
            for name in current:
                found[name].append(line)
    return {name: "\n".join(lines).strip() for name, lines in found.items()}


def without_calls(text: str) -> str:
    return _CALL.sub("", text).strip()


def usable_prose(text: str) -> str:
    """The text, unless all it does is ask, promise, apologise or claim to be done."""
    text = _PREAMBLE.sub("", without_calls(text))
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(text)]
    told = " ".join(s for s in sentences if not s.endswith(("?", "？")) and not _TALK.match(s))
    words = len(re.findall(r"[一-鿿]{1,2}|[^\W一-鿿]+", told))
    return text if words >= _MIN_WORDS else ""
