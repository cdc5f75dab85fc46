"""A typed function as a tool: its signature is the schema, its docstring the description."""

import asyncio
import inspect
import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, get_args, get_type_hints, overload

from pydantic import ConfigDict, Field, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json

from surefoot.kernel.errors import BadInput, ToolError
from surefoot.kernel.model import ToolSpec

if TYPE_CHECKING:
    from surefoot.kernel.run import Run

Effect = Literal["read", "write", "exec"]

Fault = tuple[Sequence[str | int], str]
"""A place in a JSON value, and what is wrong there."""


class Invalid(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults


def faults_of(error: ValidationError) -> list[Fault]:
    return [(fault["loc"], fault["msg"]) for fault in error.errors()]


def described(faults: Sequence[Fault], whole: str) -> str:
    return "; ".join(f"{'.'.join(map(str, place)) or whole}: {why}" for place, why in faults[:5])


class Signature(Protocol):
    """What a tool takes."""

    spec: ToolSpec

    def validate(self, values: object) -> dict[str, Any]:
        """Raises Invalid."""
        ...

    def bind(self, run: object, arguments: dict[str, Any]) -> dict[str, Any]:
        """The keywords that the tool's function is called with."""
        ...


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class _Annotations:
    """The signature that a function's type hints spell out."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # Imported here because a run holds tools.
        from surefoot.kernel.run import Run

        hints = get_type_hints(function, include_extras=True)
        parameters = inspect.signature(function).parameters
        self._run_parameter = next((name for name in parameters if hints.get(name) is Run), None)
        # Aliases let a parameter have a name that pydantic keeps for itself, such as `schema`.
        fields: dict[str, Any] = {
            f"p_{name}": (
                hints.get(name, Any),
                Field(... if p.default is p.empty else p.default, alias=name),
            )
            for name, p in parameters.items()
            if name != self._run_parameter and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        self._arguments = create_model(function.__name__, __config__=config, **fields)
        schema = self._arguments.model_json_schema(schema_generator=_Untitled)
        del schema["title"]
        self.spec = ToolSpec(function.__name__, inspect.getdoc(function) or "", schema)

    def validate(self, values: object) -> dict[str, Any]:
        try:
            valid = self._arguments.model_validate(values)
        except ValidationError as error:
            raise Invalid(faults_of(error)) from None
        return {k.removeprefix("p_"): v for k, v in valid if k in valid.model_fields_set}

    def bind(self, run: object, arguments: dict[str, Any]) -> dict[str, Any]:
        return {**arguments, self._run_parameter: run} if self._run_parameter else arguments


class Tool:
    """Made by `@tool`. Calling it calls the function."""

    def __init__(
        self,
        function: Callable[..., Any],
        effect: Effect,
        idempotent: bool,
        approval: bool,
        signature: Signature | None = None,
    ) -> None:
        self._function = function
        self._signature = signature or _Annotations(function)
        self.spec = self._signature.spec
        self.name = self.spec.name
        if effect not in get_args(Effect):
            raise BadInput(f"{self.name}: effect must be read, write or exec, not {effect!r}.")
        self.effect = effect
        self.repeatable = idempotent or effect == "read"
        self.approval = approval
        self.caveat: Callable[[], str | None] = lambda: None
        """What the person who approves a call should know."""
        self.risk: Callable[[Run, dict[str, Any]], str | None] = lambda run, arguments: None
        """Why this one call needs approval, even if the tool does not. May raise ToolError."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def parse(self, arguments: str) -> dict[str, Any]:
        """Raises ToolError with what the model must change."""
        try:
            values = json.loads(arguments or "{}", strict=False)
        except (ValueError, RecursionError) as error:
            raise ToolError(f"The arguments are not valid JSON ({error}). Call again.") from None
        try:
            return self._validate(_unquoted(values))
        except Invalid as invalid:
            faults = described(invalid.faults, "arguments")
            raise ToolError(f"Invalid arguments. {faults}. Correct them and call again.") from None

    async def invoke(self, run: object, arguments: dict[str, Any]) -> str | bytes:
        """The result as text, or the bytes of a PNG or a JPEG."""
        arguments = self._signature.bind(run, arguments)
        if inspect.iscoroutinefunction(self._function):
            value = await self._function(**arguments)
        else:
            value = await awaited(await asyncio.to_thread(self._function, **arguments))
        if isinstance(value, bytes) and value.startswith((b"\x89PNG", b"\xff\xd8\xff")):
            return value
        return value if isinstance(value, str) else to_json(value, fallback=str).decode()

    def _validate(self, values: object) -> dict[str, Any]:
        try:
            return self._signature.validate(values)
        except Invalid as invalid:
            if not isinstance(values, dict):
                raise
            # Weak models quote a list or an object, and send null for what they mean to omit.
            wrong = {place[0] for place, _ in invalid.faults if place}
            mended = {k: _unquoted(v) if k in wrong else v for k, v in values.items()}
            return self._signature.validate(
                {k: v for k, v in mended.items() if v is not None or k not in wrong}
            )


def _unquoted(value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


async def awaited(value: Any) -> Any:
    """Lets users write a plain function wherever an async one is taken."""
    return await value if inspect.isawaitable(value) else value


@overload
def tool(function: Callable[..., Any], /) -> Tool: ...
@overload
def tool(
    *, effect: Effect = "write", idempotent: bool = False, approval: bool | None = None
) -> Callable[[Callable[..., Any]], Tool]: ...
def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    effect: Effect = "write",
    idempotent: bool = False,
    approval: bool | None = None,
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Make a tool of a sync or async function. A parameter typed `Run` receives the run.

    After a crash, a call runs again only if its effect is `read` or it is `idempotent`.
    `approval` asks a person before each call; by default, `exec` tools do.
    """

    def make(function: Callable[..., Any]) -> Tool:
        return Tool(
            function, effect, idempotent, effect == "exec" if approval is None else approval
        )

    return make(function) if function else make
