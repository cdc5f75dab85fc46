"""Cards, warnings and files for an app that shows only Markdown, and the answers typed into it."""

import re
from collections.abc import Mapping, Sequence

from surefoot.chat_apps.prompts import prompt
from surefoot.conversations.cards import Card
from surefoot.kernel.events import NO, YES
from surefoot.text.language import is_chinese

_APPROVALS = {YES: ("yes", "y", "是", "允许", "同意"), NO: ("no", "n", "否", "不", "拒绝")}


def question(card: Card, words: str) -> str:
    """In the language of the user's `words`. A command cannot break out of its block."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", card.title))])
    chinese = is_chinese(words) or is_chinese(card.title)
    return prompt(card.kind, card=card, fence=fence, chinese=chinese)


def answer_in(text: str, card: Card) -> str | None:
    """None unless the text is plainly an answer. Anything else is a message."""
    typed = text.strip().rstrip(".。!！").casefold()
    if card.kind == "approval":
        return next((answer for answer, words in _APPROVALS.items() if typed in words), None)
    if typed.isdecimal() and len(typed) < 3 and 1 <= int(typed) <= len(card.options):
        return typed
    return next((x for x in card.options if x.casefold() in (typed, text.casefold())), None)


def links(urls: Mapping[str, str]) -> str:
    return "\n".join(f"- [{_plain(path)}]({url})" for path, url in urls.items())


def warnings(sentences: Sequence[str], words: str) -> str:
    """Empty if there are none. The heading is in the language of the user's `words`."""
    if not sentences:
        return ""
    return prompt("warnings", warnings=map(_plain, sentences), chinese=is_chinese(words))


def _plain(text: str) -> str:
    """Text from a file must not become a link, an image or a tag."""
    return re.sub(r"[\\`*\[\]<>]", r"\\\g<0>", " ".join(text.split()))
