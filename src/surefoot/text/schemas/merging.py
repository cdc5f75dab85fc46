"""Several rebuilt schemas as one. Where one cannot say it all, it allows more."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence

from surefoot.text.schemas.keywords import Json, may_be


def all_of(schemas: Sequence[Json]) -> Json:
    """Of two values for a keyword, the first is kept."""
    if len(schemas) == 1:
        return schemas[0]
    merged: Json = {}
    for schema in schemas:
        merged |= {key: value for key, value in schema.items() if key not in merged}
    if "properties" in merged:
        merged["properties"] = {name: all_of(each) for name, each in _by_name(schemas).items()}
    if "required" in merged:
        merged["required"] = [*_required(schemas)]
    if "items" in merged:
        merged["items"] = all_of([schema["items"] for schema in schemas if "items" in schema])
    return merged


def any_of(schemas: Sequence[Json]) -> Json:
    distinct = [*{json.dumps(schema, sort_keys=True): schema for schema in schemas}.values()]
    if not distinct or {} in distinct:
        return {}
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def one_object(branches: Sequence[Json], declared: Json) -> Json:
    """With the properties of any branch, and requiring those that every branch does.

    A property that is `declared` outside the branches keeps that type: a branch only narrows it.
    """
    objects = [branch for branch in branches if may_be(branch, "object")]
    properties = {
        name: any_of(each)
        for name, each in _by_name(objects).items()
        if not declared.get(name, {}).keys() & {"type", "enum", "const", "anyOf", "oneOf"}
    }
    merged: Json = {"properties": properties} if properties else {}
    if required := [name for name, count in _required(objects).items() if count == len(objects)]:
        merged["required"] = required
    return merged


def differences(branches: Sequence[Json]) -> list[Json]:
    """What `one_object` loses of each branch. Empty if one of them asks for nothing."""
    found: list[Json] = []
    for branch in (each for each in branches if may_be(each, "object")):
        told = {key: branch[key] for key in ("description", "required") if key in branch}
        fixed = {
            name: {key: each[key]}
            for name, each in branch.get("properties", {}).items()
            for key in ("const", "enum")
            if key in each
        }
        found.append(told | ({"properties": fixed} if fixed else {}))
    return found if len(found) > 1 and all(found) else []


def _by_name(schemas: Sequence[Json]) -> dict[str, list[Json]]:
    found: dict[str, list[Json]] = defaultdict(list)
    for schema in schemas:
        for name, each in schema.get("properties", {}).items():
            found[name].append(each)
    return found


def _required(schemas: Sequence[Json]) -> Counter[str]:
    return Counter(name for schema in schemas for name in schema.get("required", ()))
