"""A form is a pydantic model that the model fills in, apart from the writer's history."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from surefoot.agents.guarantees.answer_fits import json_in
from surefoot.games.json_files import parse
from surefoot.games.writer.prompts import prompt
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.limits import overspent
from surefoot.kernel.model import Reply, ToolSpec
from surefoot.kernel.run import Run

F = TypeVar("F", bound=BaseModel)

TRIES = 3


class NotFilled(SurefootError):
    """The model gave no valid answer, or the run's budget is spent."""


async def fill(
    run: Run,
    name: str,
    form: type[F],
    question: str,
    *,
    defaults: Mapping[str, Any] = {},
    validate: Callable[[F], object] = lambda filled: None,
) -> F:
    """`name` is that of the tool which the model calls. `validate` refuses with BadInput."""
    schema = schema_of(form)
    schema["required"] = [field for field in schema.get("required", ()) if field not in defaults]
    for field in defaults:
        schema["properties"][field].pop("default", None)
    tool, fault = ToolSpec(name, schema.pop("description", f"Give the {name}."), schema), ""
    for _ in range(TRIES):
        if halted := overspent(run.state, run.agent):
            raise NotFilled(halted.reason)
        reply = await run.consult(prompt("form", question=question, fault=fault), name, tool=tool)
        try:
            validate(filled := parse(form, json.dumps({**defaults, **_values(reply)}), name))
        except BadInput as error:
            fault = str(error)
        else:
            return filled
    raise NotFilled(f"The model gave no valid answer in {TRIES} tries. {fault}")


def schema_of(form: type[BaseModel]) -> dict[str, Any]:
    """With no `$ref`, which a small model's list of tools and some providers cannot show."""
    schema = form.model_json_schema()
    parts = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:
        match node:
            case {"$ref": str(ref), **rest}:
                return inlined(parts[ref.rpartition("/")[2]] | rest)
            case dict():
                return {key: inlined(value) for key, value in node.items()}
            case list():
                return [inlined(each) for each in node]
            case _:
                return node

    return inlined(schema)


def _values(reply: Reply) -> dict[str, Any]:
    """A model that cannot be forced may answer with JSON as text. A null stands for no value."""
    text = reply.calls[0].arguments if reply.calls else reply.text
    match json.loads(next(json_in(text), "null")):
        case dict(values):
            return {field: value for field, value in values.items() if value is not None}
        case _:
            raise BadInput("The answer was cut off." if reply.cut_off else "It was no JSON object.")
