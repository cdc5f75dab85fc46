"""Paths in a game's folder. A game is a stranger's work, so none may lead out of it."""

import json
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from surefoot.handwritten import text_of
from surefoot.kernel.errors import BadInput

M = TypeVar("M", bound=BaseModel)


def inside(folder: Path, path: str) -> Path:
    try:
        file = (folder / path).resolve()
        parts = file.relative_to(folder.resolve()).parts
    except (ValueError, OSError, RuntimeError):
        raise BadInput(f"{path} is outside the game's folder.") from None
    if any(part.startswith(".") for part in parts):
        raise BadInput(f"{path} is hidden. Use a name that does not begin with a dot.")
    return file


def read(folder: Path, path: str) -> bytes:
    file = inside(folder, path)
    try:
        # Reading a named pipe would never end.
        if file.is_file():
            return file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    raise BadInput(f"{path} is not in the folder.")


def write(folder: Path, path: str, content: bytes) -> Path:
    """A link in the file's place is replaced, not followed."""
    file = inside(folder, str(Path(path).parent)) / Path(path).name
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None
    return file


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
