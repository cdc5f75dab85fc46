"""JSON Schemas that users and servers wrote. A `$ref` in one never fetches anything."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, Any

from surefoot.kernel.errors import BadInput
from surefoot.kernel.model import ToolSpec
from surefoot.kernel.tokens import clip_middle
from surefoot.kernel.tool import Fault, Invalid

if TYPE_CHECKING:
    from jsonschema import FormatChecker
    from jsonschema.protocols import Validator

JsonSchema = Mapping[str, Any]


class Schema:
    def __init__(self, schema: JsonSchema, source: str, *, formats: bool = True) -> None:
        """Raises BadInput, naming the source, if no value could be checked against it."""
        self.json = schema
        try:
            self.text = json.dumps(schema, ensure_ascii=False, allow_nan=False)
            self._validator = _validator(json.loads(self.text), _formats() if formats else None)
        except (TypeError, ValueError, AttributeError, RecursionError) as error:
            raise BadInput(f"{source} is not a usable JSON Schema: {error}.") from None

    def faults(self, value: object) -> list[Fault]:
        from jsonschema.exceptions import best_match

        try:
            errors = [best_match([error]) for error in self._validator.iter_errors(value)]  # pyright: ignore[reportArgumentType]
        except (RecursionError, OverflowError, re.error) as error:
            return [((), f"it could not be checked ({error})")]
        return [([*error.absolute_path], clip_middle(error.message, 80)) for error in errors]


class SchemaSignature:
    """Of a tool whose function takes `run` and `arguments`, as one dictionary."""

    def __init__(self, spec: ToolSpec, original: JsonSchema | None = None) -> None:
        """Arguments must fit the `original`, where the spec shows a simpler schema."""
        self.spec = spec
        self._original = original or spec.parameters

    def validate(self, values: object) -> dict[str, Any]:
        if not isinstance(values, dict):
            raise Invalid([((), "should be a JSON object")])
        if self._schema and (faults := self._schema.faults(values)):
            raise Invalid(faults)
        return values

    def bind(self, run: object, arguments: dict[str, Any]) -> dict[str, Any]:
        return {"run": run, "arguments": arguments}

    @cached_property
    def _schema(self) -> Schema | None:
        try:
            # A tool often takes more than its formats say, such as a UUID without dashes.
            return Schema(self._original, self.spec.name, formats=False)
        except BadInput:
            return None  # Such as a pattern in JavaScript's dialect. The tool itself will judge.


def _formats() -> "FormatChecker":
    """jsonschema's own list depends on what else is installed, and its `time` is draft 3's."""
    from jsonschema import FormatChecker

    checker = FormatChecker(["date", "email", "ipv4", "ipv6", "uuid"])
    for name, parse in (("date-time", datetime.fromisoformat), ("time", time.fromisoformat)):
        checker.checks(name, ValueError)(
            lambda value, parse=parse: not isinstance(value, str) or bool(parse(value))
        )
    return checker


def _validator(schema: dict[str, Any], formats: "FormatChecker | None") -> "Validator":
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.validators import validator_for
    from referencing import Registry

    draft = validator_for(schema, Draft202012Validator)
    try:
        draft.check_schema(schema)
    except SchemaError as error:
        raise ValueError(f"at {error.json_path}, {clip_middle(error.message, 80)}") from None
    if missing := next(_dangling(schema, draft.META_SCHEMA["$schema"]), None):
        raise ValueError(
            f"the $ref {missing} is not in the schema itself, and nothing is fetched. "
            "Copy what it names into $defs"
        )
    # The default registry would download what it lacks.
    return draft(schema, registry=Registry(), format_checker=formats)


def _dangling(schema: dict[str, Any], dialect: str) -> Iterator[str]:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import specification_with

    specification = specification_with(dialect)
    root = specification.create_resource(schema)
    parts, seen = [(root, Registry().resolver_with_root(root))], set[int]()
    for part, resolver in parts:
        if not isinstance(part.contents, dict) or id(part.contents) in seen:
            continue
        seen.add(id(part.contents))
        parts += [(inner, resolver.in_subresource(inner)) for inner in part.subresources()]
        for keyword in {"$ref", "$dynamicRef"} & part.contents.keys():
            try:
                target = resolver.lookup(part.contents[keyword])
            except Unresolvable:
                yield part.contents[keyword]
            else:
                parts.append((specification.create_resource(target.contents), target.resolver))
