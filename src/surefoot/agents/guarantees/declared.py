"""The `guarantees:` list of an agent's file."""

import json
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from surefoot.agents.guarantees.answer_fits import AnswerFits, Shape
from surefoot.agents.guarantees.file_exists import FileExists, writer_of
from surefoot.agents.guarantees.must_pass import Check, MustPass
from surefoot.agents.guarantees.tool_called import ToolCalled
from surefoot.checks.globs import Glob
from surefoot.kernel.errors import BadInput
from surefoot.kernel.guarantee import Guarantee
from surefoot.text.user_files import parse_json, parse_yaml, read_text
from surefoot.text.validation import validated
from surefoot.tools.choice import NonBlank
from surefoot.tools.mcp.listing import PREFIX
from surefoot.tools.schema import Schema

_KINDS = "file, command, tool or schema"


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    file: NonBlank | None = None
    command: NonBlank | None = None
    protect: Glob | list[Glob] = []
    network: bool = False
    tool: NonBlank | None = None
    arguments: dict[str, JsonValue] = {}
    shape: NonBlank | dict[str, JsonValue] | None = Field(default=None, alias="schema")


def declared(entries: Sequence[object], tools: Sequence[str], source: Path) -> list[Guarantee]:
    """In the order to check them: the work first, and the answer that reports it last."""
    guarantees: list[Guarantee] = []
    checks: list[Check] = []
    shapes: list[Shape] = []
    for number, given in enumerate(entries, 1):
        place = f"{source}, guarantee {number}"
        entry = validated(_Entry, given, place)
        if (
            sum(kind is not None for kind in (entry.file, entry.command, entry.tool, entry.shape))
            != 1
        ):
            raise BadInput(f"{place}: give one of {_KINDS}, each after a dash of its own.")
        if entry.arguments and not entry.tool:
            raise BadInput(f"{place}: arguments go with a tool.")
        if (entry.protect or entry.network) and not entry.command:
            raise BadInput(f"{place}: protect and network go with a command.")
        if entry.file:
            guarantees.append(_file(entry.file, tools, place))
        elif entry.tool:
            guarantees.append(_tool(entry, entry.tool, tools, place))
        elif entry.command:
            globs = [entry.protect] if isinstance(entry.protect, str) else entry.protect
            checks.append(Check(entry.command, tuple(globs), entry.network))
        elif isinstance(entry.shape, str):
            shapes.append(Shape(_schema_in(source.parent / entry.shape)))
        else:
            shapes.append(Shape(_schema(json.dumps(entry.shape), f"{place}: the schema")))
    return [
        *guarantees,
        *([MustPass(checks)] if checks else []),
        *([AnswerFits(*shapes)] if shapes else []),
    ]


def _file(path: str, tools: Sequence[str], place: str) -> FileExists:
    if path.startswith(("/", "~")) or ".." in PurePosixPath(path).parts or "\0" in path:
        raise BadInput(f"{place}: {path} should be a path inside the workspace.")
    if "*" in path or path.endswith("/"):
        raise BadInput(f"{place}: {path} should name one file. For a pattern, use a command.")
    otherwise = any(t in ("shell", "delegate_task") or t.startswith(PREFIX) for t in tools)
    if not writer_of(path, tools) and not otherwise:
        needed = writer_of(path, ["fs_write_file", "write_document"]) or "shell"
        raise BadInput(f"{place}: the agent has no tool that writes {path}. Add {needed} to tools.")
    return FileExists(path)


def _tool(entry: _Entry, name: str, tools: Sequence[str], place: str) -> ToolCalled:
    servers = [f"{tool}__*" for tool in tools if tool.startswith(PREFIX)]
    if not any(fnmatchcase(name, pattern) for pattern in [*tools, *servers]):
        raise BadInput(f"{place}: the agent does not have {name}. Add it to tools.")
    return ToolCalled(name, entry.arguments)


def _schema_in(file: Path) -> Schema:
    parse = parse_yaml if file.suffix.lower() in (".yaml", ".yml") else parse_json
    if not isinstance(schema := parse(read_text(file), file), dict):
        raise BadInput(f"{file} is not a usable JSON Schema: it should be an object.")
    return _schema(json.dumps(schema, default=str), str(file))


@lru_cache(64)  # An agent's file is read at every wake.
def _schema(text: str, source: str) -> Schema:
    return Schema(json.loads(text), source)
