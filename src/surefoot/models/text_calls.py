"""Calls that a model wrote as text, because it or its server has no other way."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from surefoot.kernel.model import Call, Reply, ToolSpec

# The closing tag is often the stop word, and so missing.
_TAGGED = re.compile(r"<tool_call>(.*?)(?:</tool_call>|(?=<tool_call>)|\Z)", re.DOTALL)
_FENCED = re.compile(r"```\w*(.*)```", re.DOTALL)
_SEPARATORS = re.compile(r"[\s,;]*")
_BROKEN = re.compile(
    r'\s*\[?\s*\{\s*"name"\s*:\s*"([^"]+)"\s*,\s*"arguments"\s*:\s*(.*)', re.DOTALL
)
_DECODER = json.JSONDecoder(strict=False)  # Small models put raw newlines in strings.


def parse_text_calls(reply: Reply, tools: Sequence[ToolSpec]) -> Reply:
    """Turns text that can only be a call to a tool on offer into that call.

    Untagged JSON counts only if it is the whole reply: amid prose it may be an example.
    """
    if reply.calls or not tools:
        return reply
    names = {tool.name for tool in tools}
    if calls := _calls(reply.text, names):
        return replace(reply, text="", calls=tuple(calls))

    def take_calls(block: re.Match[str]) -> str:
        found = _calls(block[1], names) or _broken_call(block[1], names)
        calls.extend(found)
        return "" if found else block[0]

    text = _TAGGED.sub(take_calls, reply.text)
    return replace(reply, text=text.strip(), calls=tuple(calls)) if calls else reply


def _calls(text: str, names: Collection[str]) -> list[Call]:
    """The calls that make up `text`, or none if it holds anything else."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    calls: list[Call] = []
    for value in _values(text):
        match value:
            case {"name": str(name), "arguments": dict() | str() as arguments} if name in names:
                pass
            case {"name": str(name), "parameters": dict(arguments), **rest} if (
                name in names and "description" not in rest  # Else it is quoting the schema.
            ):
                pass
            case _:
                return []
        if isinstance(arguments, dict):
            arguments = json.dumps(arguments, ensure_ascii=False)
        calls.append(Call(name, arguments))
    return calls


def _values(text: str) -> list[Any]:
    """JSON values, in an array or one after another."""
    values: list[Any] = []
    while text:
        try:
            value, end = _DECODER.raw_decode(text)
        except (ValueError, RecursionError):
            return []
        values += value if isinstance(value, list) else [value]
        text = _SEPARATORS.sub("", text[end:], count=1)
    return values


def _broken_call(text: str, names: Collection[str]) -> list[Call]:
    """The tag leaves no doubt of the intent, so the model should hear of its parse error."""
    found = _BROKEN.fullmatch(text)
    return [Call(found[1], found[2].strip())] if found and found[1] in names else []
