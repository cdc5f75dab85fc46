"""An argument that was written as bare text, as the value that its schema asks for."""

import ast
import json
from collections.abc import Iterator, Mapping
from typing import Any

Schema = Mapping[str, Any]

_WORDS = {"true": True, "false": False, "null": None, "none": None}
_TYPES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def parameter_types(root: Schema) -> dict[str, set[str]]:
    """The JSON types that each parameter may have."""
    found: dict[str, set[str]] = {}
    for schema in _branches(root, root):
        if isinstance(properties := schema.get("properties"), Mapping):
            for key, parameter in properties.items():
                named = {name for each in _branches(parameter, root) for name in _types(each)}
                found.setdefault(key, set()).update(named or _TYPES.values())
    return found


def typed(text: str, types: set[str]) -> object:
    """What fits no type stays text, so that the tool's own check tells the model."""
    if types == {"string"}:
        return text
    try:
        value = _literal(text.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text
    if isinstance(value, float) and value.is_integer() and "number" not in types:
        value = int(value)
    kind = _TYPES[type(value)]
    fits = kind in types or (kind == "integer" and "number" in types)
    return value if fits and kind != "string" else text


def _literal(text: str) -> object:
    """Templates print values with Python's `str`, and models learn that as well as JSON."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    try:
        value = json.loads(text, strict=False)
    except ValueError:
        if not text.startswith(("[", "{", "(")):
            raise
        value = ast.literal_eval(text)
    return json.loads(json.dumps(value, allow_nan=False))  # Refuses sets, bytes and NaN.


def _branches(schema: object, root: Schema) -> Iterator[Schema]:
    """The schema, and all that it refers to or is combined from."""
    pending, seen = [schema], set[int]()
    while pending:
        if isinstance(each := pending.pop(), Mapping) and id(each) not in seen:
            seen.add(id(each))
            yield each
            if isinstance(reference := each.get("$ref"), str):
                pending.append(_target(reference, root))
            for keyword in ("anyOf", "oneOf", "allOf"):
                if isinstance(branches := each.get(keyword), list):
                    pending += branches


def _target(reference: str, root: Schema) -> object:
    target: object = root if reference.startswith("#") else None
    for step in reference.split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        target = target.get(key) if isinstance(target, Mapping) else None
    return target


def _types(schema: Schema) -> Iterator[str]:
    match schema:
        case {"type": str(name)}:
            yield name
        case {"type": list(names)}:
            yield from map(str, names)
        case {"enum": list(values)}:
            yield from (_TYPES.get(type(value), "string") for value in values)
        case {"const": value}:
            yield _TYPES.get(type(value), "string")
        case _:
            pass
    if schema.get("nullable") is True:  # OpenAPI's way, which MCP servers pass on.
        yield "null"
