"""A Python type as the shape of a run's answer.

The run's label holds the type's schema, so any process can enforce that much. The type's own
validators are enforced too, by a process that has been given the type.
"""

import json
from functools import lru_cache, partial
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from surefoot.agents.guarantees.answer_fits import Shape
from surefoot.kernel.errors import BadInput
from surefoot.kernel.tool import Fault, faults_of
from surefoot.tools.schema import Schema

LABEL = "output"


class OutputTypes:
    def __init__(self) -> None:
        self._adapters: dict[str, TypeAdapter[Any]] = {}

    def label(self, output: Any) -> str:
        """Also makes the type known here."""
        try:
            adapter = TypeAdapter[Any](output)
            label = json.dumps({"type": _name(output), "schema": adapter.json_schema()})
        except (PydanticUserError, TypeError) as error:
            why = str(error).partition("\n")[0]
            raise BadInput(f"output={output!r} cannot be written as JSON: {why}") from None
        _schema(label)
        self._adapters[label] = adapter
        return label

    def adapter(self, label: str) -> TypeAdapter[Any]:
        return self._adapters[label]

    def shape(self, label: str) -> Shape:
        return Shape(_schema(label), partial(self._faults, label))

    def _faults(self, label: str, text: str) -> list[Fault]:
        try:
            if label in self._adapters:
                self._adapters[label].validate_json(text)
        except ValidationError as error:
            return faults_of(error)
        return []


def _name(output: object) -> str:
    """Tells apart two types with one schema, and is the same in the next process."""
    return f"{getattr(output, '__module__', '')}.{getattr(output, '__qualname__', '')}"


@lru_cache(64)
def _schema(label: str) -> Schema:
    return Schema(json.loads(label)["schema"], "The output type's schema")
