"""Calls written as JSON: `{"name": …, "arguments": …}`, alone, in an array or in a row."""

import json
import re
from collections.abc import Collection
from typing import Any

from surefoot.kernel.model import Call
from surefoot.models.call_syntax import CLOSING, START

_TOKEN = re.compile(
    rf'"(?:[^"\\]|\\.)*+"?|(?P<tag>{CLOSING.pattern}|{START.pattern})|[\[\]{{}}]', re.DOTALL
)
_MORE = re.compile(r"[\s,;]*+[{}\]]")
_SEPARATORS = re.compile(r"[\s,;]*+")
_BROKEN = re.compile(
    r"""\[?\s*\{\s*["']name["']\s*:\s*["']([^"']+)["']\s*"""
    r"""(?:,\s*["'](?:arguments|parameters)["']\s*:)?(.*)""",
    re.DOTALL,
)
_DECODER = json.JSONDecoder(strict=False)  # Small models put raw newlines in strings.


def json_end(text: str, at: int) -> int:
    """Where the JSON that begins at `at` ends, even if it is broken."""
    depth = 0
    for token in _TOKEN.finditer(text, at):
        if token["tag"]:
            return token.start()
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth <= 0 and not _MORE.match(text, token.end()):
            return token.end()
    return len(text)


def json_calls(text: str, names: Collection[str]) -> list[Call]:
    """The calls that make up `text`, or none if it holds anything else."""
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
        calls.append(Call(name, arguments if isinstance(arguments, str) else as_json(arguments)))
    return calls


def broken_call(text: str) -> Call | None:
    """The call that `text` begins as, with the rest as its arguments."""
    if found := _BROKEN.fullmatch(text):
        rest = found[2].strip()
        return Call(found[1], "{}" if rest == "}" else rest)
    return None


def as_json(arguments: object) -> str:
    # Half of a surrogate pair could not be stored, so it stays an escape.
    return json.dumps(arguments, ensure_ascii=False).encode(errors="backslashreplace").decode()


def _values(text: str) -> list[Any]:
    values: list[Any] = []
    at = 0
    while (gap := _SEPARATORS.match(text, at)) and gap.end() < len(text):
        try:
            value, at = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError):
            return []
        values += value if isinstance(value, list) else [value]
    return values
