"""The walk through a schema, which puts what each `$ref` names in its place."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from surefoot.text.schemas.keywords import Json, completed, plain_keywords, with_short_note
from surefoot.text.schemas.merging import all_of, any_of, differences, one_object

if TYPE_CHECKING:
    from referencing._core import Resolver

MAX_DEPTH = 32
MAX_REPEATED_CHARS = 24_000
"""How much a schema may grow by naming a part of itself more than once."""


def rebuilt(schema: object) -> Json:
    """One that would grow too much loses its deepest repetitions first."""
    root = _Place(_as_schema(schema), _resolver(schema))
    for depth in (MAX_DEPTH, 16, 12, 8, 6, 4, 2):
        with suppress(_TooLarge):
            return _Walk(depth).schema(root, flat=True)
    return _Walk(0).schema(root, flat=True)


class _TooLarge(Exception):
    pass


@dataclass(frozen=True)
class _Place:
    schema: Json
    resolver: "Resolver[Any] | None"
    within: tuple[int, ...] = ()
    """The identities of the schemas on the way here."""

    def inner(self, value: object) -> "_Place":
        schema, resolver = _as_schema(value), self.resolver
        if resolver and isinstance(schema.get("$id"), str):
            from referencing.jsonschema import DRAFT202012

            with suppress(ValueError):
                resolver = resolver.in_subresource(DRAFT202012.create_resource(schema))
        return _Place(schema, resolver, (*self.within, id(self.schema)))

    def each(self, keyword: str) -> list["_Place"]:
        values = self.schema.get(keyword)
        return [self.inner(value) for value in values] if isinstance(values, list) else []

    def target(self) -> "_Place | None":
        """None for a `$ref` to nothing, or to another document, which is never fetched."""
        if self.resolver and isinstance(reference := self.schema.get("$ref"), str):
            with suppress(Exception):  # The library expects a valid schema.
                found = self.resolver.lookup(reference)
                return replace(self.inner(found.contents), resolver=found.resolver)
        return None

    def type_only(self) -> "_Place":
        typed = self if "type" in self.schema else self.target() or self
        return replace(self, schema={key: typed.schema.get(key) for key in ("type", "title")})


class _Walk:
    def __init__(self, repeat_depth: int) -> None:
        self._repeat_depth = repeat_depth
        self._seen: set[int] = set()
        self._repeated = 0

    def schema(self, place: _Place, *, flat: bool = False) -> Json:
        """`flat` merges its alternatives into one object, as the root needs."""
        parts = [*self._parts(place)]
        merged = all_of([self._own(part) for part in parts])
        # llama.cpp reads the alternatives alone, and would miss the properties beside them.
        flat = flat or (merged.get("type") == "object" and "properties" in merged)
        if flat:
            groups = [
                [self.schema(branch, flat=True) for branch in branches]
                for part in parts
                for branches in _alternatives(part)
            ]
            declared = merged.get("properties", {})
            merged = all_of([merged, *(one_object(group, declared) for group in groups)])
            for told in filter(None, map(differences, groups)):
                merged = with_short_note(merged, {"alternatives": told})
        else:
            merged = all_of([merged, *map(self._choice, parts)])
        merged = completed(merged)
        in_order = (key for part in parts for key in part.schema if key in merged)
        return {key: merged[key] for key in in_order} | merged

    def _parts(self, place: _Place) -> Iterator[_Place]:
        """It, and all that must hold with it."""
        repeated = bool(place.schema) and id(place.schema) in self._seen
        deepest = self._repeat_depth if repeated else MAX_DEPTH
        if len(place.within) > deepest or id(place.schema) in place.within:
            yield place.type_only()
            return
        self._seen.add(id(place.schema))
        if repeated:
            self._repeated += _own_size(place.schema)
            if self._repeated > MAX_REPEATED_CHARS:
                raise _TooLarge
        yield place
        for part in filter(None, [place.target(), *place.each("allOf")]):
            yield from self._parts(part)

    def _own(self, place: _Place) -> Json:
        schema, own = place.schema, plain_keywords(place.schema)
        if isinstance(properties := schema.get("properties"), dict):
            own["properties"] = {
                name: self.schema(place.inner(each))
                for name, each in properties.items()
                if each is not False
            }
        # Without the patterns, it would apply to the names that they match too.
        others = None if schema.get("patternProperties") else schema.get("additionalProperties")
        if isinstance(others, bool | dict):
            is_flag = isinstance(others, bool)
            own["additionalProperties"] = others if is_flag else self.schema(place.inner(others))
        return with_short_note(own, self._names(place)) | self._items(place)

    def _names(self, place: _Place) -> Json:
        """What it says of a dictionary's keys, in keywords that few providers take."""
        told: Json = {}
        if "propertyNames" in place.schema:
            told["propertyNames"] = self.schema(place.inner(place.schema["propertyNames"]))
        if patterns := _as_schema(place.schema.get("patternProperties")):
            told["patternProperties"] = {
                pattern: self.schema(place.inner(each)) for pattern, each in patterns.items()
            }
        return told

    def _items(self, place: _Place) -> Json:
        """A tuple's `items` fits each of its places, as older drafts apply it to them all."""
        old = isinstance(place.schema.get("items"), list)
        first = [self.schema(each) for each in place.each("items" if old else "prefixItems")]
        rest = place.schema.get("additionalItems" if old else "items")
        if not first:
            return {} if rest is None else {"items": self.schema(place.inner(rest))}
        closed = rest is False or place.schema.get("maxItems") == len(first)
        others = [] if closed else [self.schema(place.inner(rest))]
        return {"prefixItems": first, "items": any_of([*map(_type_of, first), *others])}

    def _choice(self, place: _Place) -> Json:
        for keyword in ("anyOf", "oneOf"):
            if branches := [self.schema(branch) for branch in place.each(keyword)]:
                # Branches that now allow more may overlap, which `oneOf` would refuse.
                return {keyword if branches == place.schema[keyword] else "anyOf": branches}
        return {}


def _alternatives(place: _Place) -> Iterator[list[_Place]]:
    schema = place.schema
    yield place.each("anyOf")
    yield place.each("oneOf")
    if "if" in schema:
        yield [place.inner(schema.get("then")), place.inner(schema.get("else"))]
    for keyword in ("dependentSchemas", "dependencies"):
        for dependent in _as_schema(schema.get(keyword)).values():
            yield [place.inner(dependent), place.inner(True)]


def _own_size(schema: Json) -> int:
    """About what it adds to the text, apart from the schemas inside it."""
    names = [*_as_schema(schema.get("properties"))]
    inner = sum(len(value) for value in schema.values() if isinstance(value, dict | list))
    return len(json.dumps([plain_keywords(schema), names], ensure_ascii=False)) + 10 * inner


def _type_of(schema: Json) -> Json:
    return completed({"type": schema["type"]}) if "type" in schema else {}


def _as_schema(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _resolver(schema: object) -> "Resolver[Any] | None":
    """None for most schemas, which then do not wait for the import."""
    if '"$ref"' not in json.dumps(schema):
        return None
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT202012

    root = DRAFT202012.create_resource(schema)  # pyright: ignore[reportArgumentType]
    try:
        name = root.id() or ""
        return Registry().with_resource(name, root).crawl().resolver(name)
    except Exception:  # An invalid schema cannot be searched for anchors, but pointers work.
        return Registry({"": Resource.opaque(schema)}).resolver()
