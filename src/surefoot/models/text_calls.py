"""Calls that a model wrote as text, because it or its server has no other way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from surefoot.kernel.model import Call, Message, Reply, ToolSpec
from surefoot.models.call_syntax import (
    BEFORE_NAME,
    CLOSING,
    KEY,
    NAME,
    OPENING,
    START,
    VALUE_END,
    captured,
)
from surefoot.models.json_calls import as_json, broken_call, json_calls, json_end
from surefoot.models.tagged_arguments import TaggedArguments, after_space
from surefoot.models.text_values import parameter_types

_FENCED = re.compile(r"```\w*+(.*?)(?:```)?", re.DOTALL)
_QUOTE_OR_START = re.compile(
    r"(?P<fence>(?<!`)`{3,}+(?=[^\n`]*+$)|(?<![^ \t\n])~{3,}+)"
    r"|(?P<quote>^[ \t]*+>[^\n]*+|``(?:[^`\n]|`(?!`))++``|`[^`\n]++`|`[<\[][^`]*+`"
    r"|<pre>(?:(?!</?pre>).)*+</pre>)"
    rf"|{START.pattern}",
    re.MULTILINE | re.DOTALL,
)
_OPENINGS = rf"(?:{OPENING.pattern}\s*+){{0,3}}"
_NAMED = re.compile(_OPENINGS + NAME.pattern, re.DOTALL)
_JSON = re.compile(rf"{_OPENINGS}(?:```\w*+\s*+)?(?=\{{|\[\s*+(?:\{{|\Z))", re.DOTALL)
_CLOSINGS = re.compile(rf"(?:\s*+{CLOSING.pattern})*+")
_NEXT_TAG = re.compile(rf"(?P<closing>{CLOSING.pattern})|{START.pattern}|\Z")
_UNFINISHED = re.compile(rf"{_OPENINGS}(?:{START.pattern}|(?<=[>\s]))[^\n]{{0,80}}", re.DOTALL)
_FENCE_END = re.compile(r"(?<![`~])([`~]{3,}+)[ \t\r]*+$", re.MULTILINE)
_BEGUN_NAME = re.compile(rf'(?:{BEFORE_NAME.pattern}|"name":\s*+")([\w.-]++)')
_ENDS_LINE = re.compile(rf"[ \t]*+(?:[\r\n]|\Z|{START.pattern})")
_CLOSED = re.compile(rf"(?:{CLOSING.pattern}|{VALUE_END.pattern}|[}}\]])\s*+\Z")
_SENTENCE_ENDS = tuple(".:!?…。：！？")
NEARBY = 200
"""How many characters before a call are read, to see whether it stands in a sentence."""


def parse_text_calls(
    reply: Reply, tools: Sequence[ToolSpec], history: Sequence[Message] = ()
) -> Reply:
    """Turns text that can only be a call to a tool on offer into that call.

    Untagged JSON and a fenced block count only as the whole reply: amid prose they may be examples.
    What the model has read word for word, in a file or a result, it is only quoting.
    """
    if reply.calls or not tools:
        return reply
    text = reply.text
    if fenced := _FENCED.fullmatch(text.strip()):
        prose, calls = _Reader(fenced[1], tools, reply.cut_off, history).split()
        if calls and not prose:
            return replace(reply, text="", calls=calls)
    prose, calls = _Reader(text, tools, reply.cut_off, history).split()
    return replace(reply, text=prose, calls=calls) if calls else reply


class _Reader:
    """One pass over a reply. It never goes back into what it has read as a call."""

    def __init__(
        self, text: str, tools: Sequence[ToolSpec], cut_off: bool, history: Sequence[Message]
    ) -> None:
        self._text, self._cut_off, self._history = text, cut_off, history
        self._tools = {tool.name: tool for tool in tools}
        self._tagged: TaggedArguments | None = None

    def split(self) -> tuple[str, tuple[Call, ...]]:
        """The prose, and the calls."""
        if (calls := self._untagged(self._text.strip())) and not self._was_read(self._text):
            return "", tuple(calls)
        prose, at = list[str](), 0
        for start, end, found in self._tagged_calls():
            prose.append(self._text[at:start])
            calls += found
            at = end
        return "".join([*prose, self._text[at:]]).strip(), tuple(calls)

    def _untagged(self, text: str) -> list[Call]:
        calls = json_calls(text, self._tools)
        if not calls and self._cut_off and (call := broken_call(text)):
            return [call] if call.name in self._tools else []
        return calls

    def _tagged_calls(self) -> Iterator[tuple[int, int, list[Call]]]:
        text, at, fences_close = self._text, 0, True
        while found := _QUOTE_OR_START.search(text, at):
            at = found.end()
            if fence := found["fence"]:
                if fences_close and (end := _fence_end(text, at, fence)):
                    at = end
                elif self._cut_off:
                    return
                else:  # The model forgot to close it, and went on.
                    fences_close = False
            elif not found["quote"]:
                calls, end = self._calls_at(found.start())
                at = max(at, end)
                if calls and calls[0].name in self._tools:
                    closings = _CLOSINGS.match(text, at)
                    at = closings.end() if closings else at
                    if self._cut_off or self._is_meant(found.start(), at):  # Cut off, none runs.
                        yield found.start(), at, calls

    def _is_meant(self, start: int, end: int) -> bool:
        return not (self._is_mention(start, end) or self._was_read(self._text[start:end]))

    def _is_mention(self, start: int, end: int) -> bool:
        """A call is no part of a sentence: it ends its line, or is a block of lines."""
        text = self._text
        earlier, _, before = text[max(start - NEARBY, 0) : start].rpartition("\n")
        is_block = "\n" in text[start:end].strip()
        if earlier.strip() and before.isspace() and len(before.expandtabs(4)) >= 4:
            return True  # Markdown's indented code.
        if not _ENDS_LINE.match(text, end):
            return bool(before.strip()) or not is_block
        stands_apart = not before.strip() or before.rstrip().endswith(_SENTENCE_ENDS)
        is_closed = _CLOSED.search(text, max(start, end - NEARBY), end)
        return not (stands_apart or is_block or is_closed)

    def _was_read(self, written: str) -> bool:
        read = (message.text for message in self._history if not isinstance(message, Reply))
        return any(written.strip() in text for text in read)

    def _calls_at(self, start: int) -> tuple[list[Call], int]:
        """What is written there and where it ends, whether or not the tool is on offer."""
        text = self._text
        if named := _NAMED.match(text, start):
            name = captured(named)
            if self._cut_off and named.end(named.lastindex or 0) == len(text):
                return self._unfinished(start)
            arguments, end = self._arguments(name, named.end())
            return [] if arguments is None else [Call(name, arguments)], end
        if opened := _JSON.match(text, start):
            end = json_end(text, opened.end())
            written = text[opened.end() : end].strip()
            if calls := json_calls(written, self._tools):
                return calls, end
            # The tag leaves no doubt of the intent, so the model should hear of its parse error.
            if call := broken_call(written):
                return [call], end
            return self._unfinished(start) if self._cut_off and end == len(text) else ([], end)
        if self._cut_off and _UNFINISHED.fullmatch(text, start):
            return self._unfinished(start)
        return [], start

    def _arguments(self, name: str, at: int) -> tuple[str | None, int]:
        """None if a sentence goes on there, which only mentions the tag."""
        text = self._text
        first = after_space(text, at)
        if KEY.match(text, first):
            self._tagged = self._tagged or TaggedArguments(text, first)
            types = parameter_types(self._tools[name].parameters) if name in self._tools else {}
            values, end = self._tagged.read(first, types)
            return as_json(values), end
        if text.startswith("{", first):
            end = json_end(text, first)
            return text[first:end].strip(), end
        tag = _NEXT_TAG.search(text, first)
        end = tag.start() if tag else len(text)
        if end == first:
            return "{}", at
        if text[first] in "<[]" or (tag and tag["closing"] and "\n" in text[at:first]):
            return text[first:end].strip(), end
        return None, at

    def _unfinished(self, start: int) -> tuple[list[Call], int]:
        """Cut off before any argument. Such a call is never run, so a guess does no harm."""
        begun = found[1] if (found := _BEGUN_NAME.search(self._text, start)) else ""
        name = max(self._tools, key=lambda name: name.startswith(begun))
        return [Call(name, "")], len(self._text)


def _fence_end(text: str, at: int, fence: str) -> int | None:
    return next((end.end() for end in _FENCE_END.finditer(text, at) if fence in end[1]), None)
