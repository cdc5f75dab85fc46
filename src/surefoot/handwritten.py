"""Private. Reading what users write by hand, with errors that name the file and the place."""

import reprlib
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from surefoot.decoding import decode
from surefoot.kernel.errors import BadInput

M = TypeVar("M", bound=BaseModel)

MAX_BYTES = 2**20


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return text_of(stream.read(MAX_BYTES + 1), file)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None


def text_of(content: bytes, source: object) -> str:
    if len(content) > MAX_BYTES:
        raise BadInput(f"{source} is larger than the limit of 1 MB.")
    try:
        return "\n".join(decode(content).splitlines())
    except UnicodeError:
        raise BadInput(f"{source} is not text. Save it as UTF-8.") from None


class _Loader(yaml.SafeLoader):
    """PyYAML would keep the last of two equal keys, and say nothing."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: set[str] = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"{key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse_yaml(text: str, source: object) -> object:
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        raise BadInput(f"{source}, line {line}: not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise BadInput(f"{source} is not valid YAML ({str(error).splitlines()[0]}).") from None


def validated(model: type[M], value: object, source: str) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        known = ", ".join(field.alias or name for name, field in model.model_fields.items())
        if not fault["loc"]:
            raise BadInput(f"{source}: expected `name: value` pairs, from {known}.") from None
        if fault["type"] == "extra_forbidden":
            raise BadInput(f"{source}: {fault['loc'][0]} is unknown. Use {known}.") from None
        why = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise BadInput(
            f"{source}: {fault['loc'][0]} {why}, not {reprlib.repr(fault['input'])}."
        ) from None
