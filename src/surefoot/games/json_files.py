"""The JSON of a game's files: read strictly, and refused in words for whoever must fix it."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from surefoot.games.files import read
from surefoot.text.user_files import text_of
from surefoot.text.validation import refusal

M = TypeVar("M", bound=BaseModel)


class StrictModel(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


WHOLE_NUMBER = BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)
"""In JSON, 480.0 is 480."""


def read_model(model: type[M], folder: Path, path: str) -> M:
    return parse(model, text_of(read(folder, path), path), path)


def parse(model: type[M], text: str, source: str) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise refusal(model, error, source, _quoted) from None


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:40]


def as_json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()
