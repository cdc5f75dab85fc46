"""A tool's schema, in the form that every provider takes.

Providers refuse a whole request for one schema that they dislike. So what is sent is rebuilt from
what all of them take, and the rest is left to the check of the arguments against the original.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from surefoot.text.schemas.keywords import Json, with_note
from surefoot.text.schemas.rebuilding import rebuilt

_ROOT_KEYWORDS = {"type", "title", "description", "properties", "required", "additionalProperties"}
_PLAIN_NAME = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
"""Anthropic's rule for a parameter. It does not apply further in."""


def sendable_schema(schema: Mapping[str, Any], *, any_names: bool = False) -> Json:
    """Never raises. `any_names` is for a model that takes a parameter of any name."""
    try:
        whole = rebuilt(json.loads(json.dumps(schema, skipkeys=True, default=_as_json)))
    except (ValueError, RecursionError):
        whole = {}
    root = {key: value for key, value in whole.items() if key in _ROOT_KEYWORDS}
    root |= {"type": "object", "properties": root.get("properties", {})}
    return root if any_names else _with_plain_names(root)


def _as_json(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)


def _with_plain_names(root: Json) -> Json:
    """The other parameters move to the description, so that a call needs no translating back."""
    properties, required = root["properties"], root.get("required", [])
    odd = {name: each for name, each in properties.items() if not _PLAIN_NAME.fullmatch(name)}
    if not odd:
        return root
    kept = {
        "properties": {name: each for name, each in properties.items() if name not in odd},
        "required": [name for name in required if name not in odd],
        "additionalProperties": True,
    }
    moved = {"properties": odd, "required": [name for name in required if name in odd]}
    return with_note(root | kept, moved)
