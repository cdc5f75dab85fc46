"""The JSON of a game's files: read strictly, and refused in words for whoever must fix it."""

import json
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from surefoot.games.files import read
from surefoot.handwritten import text_of
from surefoot.kernel.errors import BadInput

M = TypeVar("M", bound=BaseModel)


class Contract(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


WHOLE = BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)
"""In JSON, 480.0 is 480."""


def read_model(model: type[M], folder: Path, path: str) -> M:
    return parse(model, text_of(read(folder, path), path), path)


def parse(model: type[M], text: str, source: str) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        # A value that is no number fails as an `int`, and then as a `float`, which says it better.
        faults = {
            ".".join(map(str, fault["loc"])).removesuffix(".int").removesuffix(".float"): fault
            for fault in error.errors()
        }
        said = [_worded(place, fault) for place, fault in islice(faults.items(), 5)]
        raise BadInput(f"{source}: {'; '.join(said)}.") from None


def _worded(place: str, fault: ErrorDetails) -> str:
    said = f"{place}: {fault['msg'].removeprefix('Value error, ')}".removeprefix(": ")
    if fault["type"] == "json_invalid":
        return f"{said}. JSON has no comments, code fences or commas after a last item"
    if "Input should" in said and not isinstance(fault["input"], dict | list):
        return f"{said}, not {json.dumps(fault['input'], ensure_ascii=False):.40}"
    return said


def as_json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()
