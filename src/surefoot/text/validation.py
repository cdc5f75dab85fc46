"""What pydantic found wrong with a user's input, in words that name the field."""

import re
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

# How pydantic names a union's member amid the fields.
_UNION_MEMBER = re.compile(r"\.(int|float|constrained-\w+|(dict|list)\[.*\])(?=\.|\Z)")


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
    # A union fails once for each member. The last says it best, as `float` does after `int`.
    faults = {_place(fault): fault for fault in error.errors()}
    shown = sorted(islice(faults.items(), MAX_FAULTS), key=lambda each: _unknown_field(each[1]))
    said = "; ".join(_described(place, fault, known, quote) for place, fault in shown)
    advice = f" Use {known}." if _unknown_field(shown[-1][1]) else ""
    return BadInput(f"{source}: {said}.{advice}")


def _place(fault: ErrorDetails) -> str:
    place = ".".join(map(str, fault["loc"]))
    return place if fault["type"] == "extra_forbidden" else _UNION_MEMBER.sub("", place)


def _unknown_field(fault: ErrorDetails) -> bool:
    return fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1


def _described(place: str, fault: ErrorDetails, known: str, quote: Quote | None) -> str:
    why = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    match fault["type"]:
        case "json_invalid":
            return f"{why}. JSON has no comments, code fences or commas after a last item"
        case "model_type" if not place and "dictionary" in why:  # Of JSON it says "an object".
            return f"expected `name: value` pairs, from {known}"
        case "extra_forbidden":
            return f"{place} is unknown"
        case _ if not why.startswith("should"):
            return f"{place}: {why}".removeprefix(": ")
        case _:
            instead = f", not {quote(fault['input'])}" if quote else ""
            return f"{place or 'it'} {why}{instead}"
