"""The keywords that hold no schema, and which of their values every provider takes."""

import json
import re
import warnings
from collections.abc import Callable
from itertools import product
from typing import Any

Json = dict[str, Any]

MAX_NUMBER = 2**53
MAX_COUNT = 1000
"""llama.cpp writes a rule for each repetition, and refuses a grammar with too many."""
MAX_DATA_DEPTH = 16
MAX_PATTERN_CHARS = 500
MAX_NOTE_CHARS = 4000

_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_CLASS = r"\[\^?(?:[^\\\[\]&~]|\\[nrt\\\]])+\]"
_ATOM = rf"(?:[\w !#%&',./:;<=>@`~-]|\\[.*+?(){{}}|\[\]^$]|{_CLASS}|\))"
_REPEAT = r"(?:[*+?]|\{\d{1,3}(?:,\d{0,3})?\})"
_PORTABLE = re.compile(rf"\^(?:{_ATOM}{_REPEAT}?|[(|])+\$", re.ASCII)
"""What the regular expressions of Python, Rust, Go and llama.cpp have in common."""


def plain_keywords(schema: Json) -> Json:
    """Those that can be sent. A constraint that cannot is told in the description."""
    kept: Json = {}
    told: Json = {}
    for key, value in schema.items():
        if key == "type" and (types := _types(value)):
            kept[key] = types if isinstance(value, list) else types[0]
        elif key == "required" and isinstance(value, list):
            kept[key] = [*dict.fromkeys(name for name in value if isinstance(name, str))]
        elif key in _SENDABLE and _SENDABLE[key](value):
            kept[key] = value
        elif key in _WORTH_TELLING and type(value) is _WORTH_TELLING[key]:
            told[key] = value
    return with_note(kept, told) if told else kept


def completed(schema: Json) -> Json:
    """With what providers demand of its keywords taken together."""
    schema = dict(schema)
    if "type" in schema and may_be(schema, "array"):
        schema.setdefault("items", {})  # For OpenAI.
    properties = schema.get("properties", {})
    if absent := {name: {} for name in schema.get("required", ()) if name not in properties}:
        schema["properties"] = properties | absent  # For Gemini.
    if "type" in schema and "anyOf" in schema:  # Moonshot wants it in the branches alone.
        typed = {"type": schema.pop("type")}
        schema["anyOf"] = [completed(typed | branch) for branch in schema["anyOf"]]
    for low, high in _BOUNDS:
        # No value fits these, and llama.cpp runs out of memory on them.
        if low in schema and high in schema and schema[low] > schema[high]:
            del schema[low], schema[high]
    return schema


def with_note(schema: Json, constraints: Json) -> Json:
    note = json.dumps(constraints, ensure_ascii=False)
    return schema | {"description": f"{schema.get('description', '')} {note}".lstrip()}


def with_short_note(schema: Json, constraints: Json) -> Json:
    """For a note of schemas, which may hold notes in turn, and so double at each level."""
    is_short = len(json.dumps(constraints, ensure_ascii=False)) <= MAX_NOTE_CHARS
    return with_note(schema, constraints) if constraints and is_short else schema


def may_be(schema: Json, name: str) -> bool:
    return name in (_types(schema.get("type")) or _TYPES)


def _types(value: object) -> list[str]:
    """Empty if one is unknown, such as `any`."""
    names = value if isinstance(value, list) else [value]
    if all(isinstance(name, str) and name.lower() in _TYPES for name in names):
        return [*dict.fromkeys(str(name).lower() for name in names)]
    return []


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MAX_NUMBER


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= MAX_COUNT


def _is_data(value: object, depth: int = MAX_DATA_DEPTH) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_data(each, depth - 1) for each in inner)
    return value is None or isinstance(value, str | bool) or _is_number(value)


def _is_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and _is_data(value)


def _is_pattern(value: object) -> bool:
    if not isinstance(value, str) or len(value) > MAX_PATTERN_CHARS:
        return False
    try:
        with warnings.catch_warnings(action="error"):
            return bool(_PORTABLE.fullmatch(value) and re.compile(value))
    except (re.error, Warning, RecursionError):
        return False


_LOWER, _UPPER = ("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
_BOUNDS = [*product(_LOWER, _UPPER), ("minLength", "maxLength"), ("minItems", "maxItems")]
_SENDABLE: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("title", "description", "format"), _is_text),
    **dict.fromkeys(("uniqueItems", "deprecated", "readOnly", "writeOnly"), _is_flag),
    **dict.fromkeys((*_LOWER, *_UPPER), _is_number),
    **dict.fromkeys(_COUNTS, _is_count),
    **dict.fromkeys(("default", "const"), _is_data),
    **dict.fromkeys(("enum", "examples"), _is_list),
    "multipleOf": lambda value: _is_number(value) and value > 0,
    "pattern": _is_pattern,
}
_WORTH_TELLING: dict[str, type] = {"pattern": str, **dict.fromkeys(_COUNTS, int)}
