"""Arguments between tags. No syntax escapes a value, so one may hold the very tags that end it."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property

from surefoot.models.call_syntax import CLOSING, KEY, NAME, OPENING, START, VALUE_END, captured
from surefoot.models.text_values import typed

_SPACE = re.compile(r"\s*+")
_TAG = re.compile(
    r"""(?P<mention>[`"']<[^<>\n]{1,80}>[`"'])"""
    f"|(?P<key>{KEY.pattern})|(?P<value_end>{VALUE_END.pattern})|(?P<closing>{CLOSING.pattern})"
    rf"|(?P<call>(?:{OPENING.pattern}\s*+)?{NAME.pattern})"
)
_AFTER_VALUE = re.compile(rf"\s*+(?:{KEY.pattern}|{CLOSING.pattern}|{START.pattern}|\Z)")
_AFTER_CALL = re.compile(rf"[ \t]*+(?:[\r\n]|{CLOSING.pattern}|{START.pattern}|\Z)")
_SAYS_STRING = re.compile(r' (?:string="true"|type="string")')

Span = tuple[int, int]


class TaggedArguments:
    """Reads those of each call in one text, of which the first starts at `start`."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._start = text, start

    def read(self, at: int, types: Mapping[str, set[str]]) -> tuple[dict[str, object], int]:
        """The arguments that begin at `at`, and where they end."""
        arguments: dict[str, object] = {}
        while tag := KEY.match(self._text, after_space(self._text, at)):
            key = captured(tag)
            end, at = self._pairs.get(tag.end()) or self._unpaired_end(
                tag.end(), types.keys() - arguments.keys() - {key}
            )
            value = self._text[tag.end() : end]
            if tag[0].startswith("<parameter="):  # Only this template pads a value.
                newline = "\r\n" if value.startswith("\r\n") else "\n"
                value = value.removeprefix(newline).removesuffix(newline)
            elif end == at:
                value = value.removesuffix("\n")
            allowed = types.get(key, {"string"})
            is_string = "string" in allowed and _SAYS_STRING.search(tag[0])
            arguments[key] = value if is_string else typed(value, allowed)
        return arguments, at

    @cached_property
    def _pairs(self) -> dict[int, Span]:
        """The tag that ends each value, by where the value starts. They pair like brackets."""
        pairs: dict[int, Span] = {}
        unclosed: list[int] = []
        latest = None
        for tag in _TAG.finditer(self._text, self._start):
            if tag.lastgroup == "key":
                unclosed.append(tag.end())
            elif tag.lastgroup == "call":
                latest = None
            elif tag.lastgroup == "value_end" and (len(unclosed) > 1 or self._ends_value(tag)):
                # One too many shows that the one before was part of the value.
                latest = unclosed.pop() if unclosed else latest
                if latest is not None:
                    pairs[latest] = tag.span()
        return pairs

    def _unpaired_end(self, start: int, keys_left: Collection[str]) -> Span:
        """A value whose own tag is missing ends at the first that makes sense in its place."""
        text = self._text
        end = len(text), len(text)
        on_own_lines = text.startswith(("\n", "\r\n"), start)
        for tag in _TAG.finditer(text, start):
            in_place = not on_own_lines or text[tag.start() - 1] == "\n"
            before_tag = min(end, (tag.start(), tag.start()))
            match tag.lastgroup:
                case "value_end" if self._ends_value(tag):
                    return tag.span()
                case "value_end":
                    end = tag.span()
                case "key" if in_place and (key := KEY.match(tag[0])):
                    if captured(key) in keys_left:
                        return before_tag
                case "closing" if (
                    _AFTER_CALL.match(text, tag.end()) or text[tag.start() - 1] == "\n"
                ):
                    return before_tag
                case "call" if in_place:
                    return before_tag
                case _:
                    pass
        return end

    def _ends_value(self, tag: re.Match[str]) -> bool:
        return bool(_AFTER_VALUE.match(self._text, tag.end()))


def after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at
