"""Tools as plain text, for a chat template that has no place for them or for their calls.

Calls take the form that SmolLM2 was trained on. Results take no tags, which it would echo.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from string import Template
from typing import Any

from surefoot.kernel.model import Message, Outcome, Prompt, Reply, Request, ToolSpec
from surefoot.models.call_syntax import START
from surefoot.models.wire import sendable

TAG = "<tool_call>"
TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
# A call's first tag, any special token, or a tag that is still being written.
_MAY_START_CALL = re.compile(rf"{START.pattern}|<[|｜]|\]<\]|(?:\]<?|[<\[][^<>\]\n]{{0,40}})\Z")


def _prompt(name: str) -> Template:
    return Template(files("surefoot.models.local").joinpath(name).read_text().strip())


TOOLS, FORCE = _prompt("tools.md"), _prompt("force.md")
SMOLLM2_TOOLS = _prompt("smollm2_tools.md")
"""Told only to call a tool when it helps, SmolLM2 answers even a greeting with a call."""


def with_tools_as_text(request: Request, prompt: Template) -> Request:
    """The same request with no tool, call or outcome in it."""
    system = request.system
    if request.tools:
        listing = prompt.substitute(signatures="\n".join(map(signature, request.tools)))
        system = f"{system.strip()}\n\n{listing}".lstrip()
    return replace(request, system=system, messages=[*map(_plain, request.messages)], tools=())


def force_prompt(tool: ToolSpec) -> Prompt:
    return Prompt(FORCE.substitute(name=tool.name))


def signature(tool: ToolSpec) -> str:
    """A fraction of the JSON Schema's tokens, and reading is what a CPU is slow at."""
    summary = " ".join(tool.description.split("\n\n")[0].split())
    return f"{tool.name}({_fields(tool.parameters)}): {summary}"


def text_before_call(text: str) -> str:
    """As much of an unfinished reply as cannot turn out to be a call."""
    text = text.lstrip()
    if re.match(r"[\[{]|`{1,2}\Z|```", text):
        return ""
    return _MAY_START_CALL.split(text, maxsplit=1)[0].rstrip()


def _plain(message: Message) -> Message:
    match message:
        case Outcome(call, text, error):
            return Prompt(f"{call.name} {'failed' if error else 'returned'}:\n{text}")
        case Reply(text, calls) if calls:
            written = [{"name": name, "arguments": values} for name, values in map(sendable, calls)]
            block = f"{TAG}{json.dumps(written, ensure_ascii=False)}</tool_call>"
            return Reply(f"{text}\n\n{block}".lstrip())
        case _:
            return message


def _fields(schema: Mapping[str, Any]) -> str:
    required = schema.get("required", ())
    return ", ".join(
        f"{name}{'' if name in required else '?'}: {_type(field)}"
        for name, field in schema.get("properties", {}).items()
    )


def _type(schema: object) -> str:
    match schema:
        case {"enum": list(values)}:
            return "|".join(json.dumps(value, ensure_ascii=False) for value in values)
        case {"anyOf": list(choices)}:
            return "|".join(name for name in map(_type, choices) if name != "null")
        case {"type": "array", "items": items}:
            return f"list[{_type(items)}]"
        case {"properties": dict(fields), **rest}:
            return f"{{{_fields({'properties': fields, **rest})}}}"
        case {"type": str(name)}:
            return TYPES.get(name, name)
        case _:
            return "any"
