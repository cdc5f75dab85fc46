"""What pydantic found wrong with a user's input, in words that name the field."""

import reprlib
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from surefoot.kernel.errors import BadInput

M = TypeVar("M", bound=BaseModel)

Quote = Callable[[object], str]

MAX_FAULTS = 5


def validated(model: type[M], value: object, source: str, quote: Quote | None = reprlib.repr) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise refusal(model, error, source, quote) from None


def refusal(
    model: type[BaseModel], error: ValidationError, source: str, quote: Quote | None
) -> BadInput:
    """`quote` spells a wrong value. With none it is left out, as where it may be a key."""
    known = ", ".join(field.alias or name for name, field in model.model_fields.items())
    # A value that is no number fails as an `int`, and then as a `float`, which says it better.
    faults = {
        ".".join(map(str, fault["loc"])).removesuffix(".int").removesuffix(".float"): fault
        for fault in error.errors()
    }
    said = (_worded(place, fault, known, quote) for place, fault in faults.items())
    return BadInput(f"{source}: {'; '.join(islice(said, MAX_FAULTS))}.")


def _worded(place: str, fault: ErrorDetails, known: str, quote: Quote | None) -> str:
    why = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    match fault["type"], fault["loc"]:
        case "json_invalid", _:
            return f"{why}. JSON has no comments, code fences or commas after a last item"
        case "model_type", ():
            return f"expected `name: value` pairs, from {known}"
        case "extra_forbidden", (_,):
            return f"{place} is unknown. Use {known}"
        case "extra_forbidden", _:
            return f"{place} is unknown"
        case _ if not why.startswith("should"):
            return f"{place}: {why}".removeprefix(": ")
        case _ if quote and not isinstance(fault["input"], dict | list):
            return f"{place} {why}, not {quote(fault['input'])}"
        case _:
            return f"{place} {why}"
