"""What the loop needs from a model, in no provider's words."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

ASSUMED_WINDOW = 32_768
"""Budgets follow this where the model's window is unknown."""

PICTURE_FOLLOWS = "[A picture comes with this result.]"

Opaque = dict[str, Any]
"""A provider's own fields (reasoning, signatures). Stored, and sent back unchanged."""


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(6)}"


@dataclass(frozen=True)
class Call:
    name: str
    arguments: str
    """As the model wrote them, which may not be JSON."""
    id: str = field(default_factory=lambda: new_id("call"))
    """Always ours: providers repeat theirs."""
    opaque: Opaque = field(default_factory=dict)


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    """The whole prompt, cached or not."""
    output_tokens: int = 0
    cost_usd: float | None = None

    @staticmethod
    def total(usages: "Sequence[Usage]") -> "Usage":
        """One unknown price makes the sum unknown."""
        costs = [usage.cost_usd for usage in usages if usage.cost_usd is not None]
        return Usage(
            sum(usage.input_tokens for usage in usages),
            sum(usage.output_tokens for usage in usages),
            sum(costs) if costs and len(costs) == len(usages) else None,
        )


# Messages hash by identity, so a provider can tell cheaply which ones it has already encoded.


@dataclass(frozen=True, eq=False)
class Prompt:
    """Words in the user's role, from the user or the harness."""

    text: str
    image: str | None = None
    """A key of `Request.images`."""


@dataclass(frozen=True, eq=False)
class Reply:
    text: str = ""
    calls: tuple[Call, ...] = ()
    cut_off: bool = False
    """The output limit ended it."""
    model: str = ""
    usage: Usage = Usage()
    opaque: Opaque = field(default_factory=dict)
    missed_pictures: bool = False
    """The model was not shown all those of the request."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """The result of one call."""

    call: Call
    text: str
    error: bool = False
    image: str | None = None
    """A key of `Request.images`."""


Message = Prompt | Reply | Outcome


def image_of(message: Message) -> str | None:
    return None if isinstance(message, Reply) else message.image


@dataclass(frozen=True, eq=False)
class ToolSpec:
    name: str
    description: str
    parameters: Mapping[str, Any]
    """A JSON Schema of type object."""
    third_party: bool = False
    """So its schema is the first suspect when a provider refuses one, and does not say which."""


@dataclass(frozen=True)
class Request:
    system: str
    messages: Sequence[Message]
    """Starts with a Prompt. Each Reply's calls are followed at once by one Outcome each."""
    tools: Sequence[ToolSpec] = ()
    force: bool = False
    """The one tool on offer must be called."""
    temperature: float | None = None
    max_tokens: int | None = None
    images: Mapping[str, bytes] = field(default_factory=dict)
    """The messages' pictures, each a PNG or a JPEG. A model that cannot see leaves them out."""
    declared: Sequence[ToolSpec] = ()
    """`tools`, and those of earlier turns that are withheld now. Sending them all keeps the prefix
    that caches and thinking depend on, where the protocol has a way to narrow them.
    """


@dataclass(frozen=True)
class Delta:
    """The next piece of a reply's text."""

    text: str
    type: Literal["delta"] = "delta"


@dataclass(frozen=True)
class Retry:
    """The attempt failed, and the deltas so far are void."""

    reason: str
    seconds: float
    type: Literal["retry"] = "retry"


@dataclass(frozen=True)
class Progress:
    """Slow preparation, such as a download, in bytes where there is a total."""

    label: str
    done: int = 0
    total: int | None = None
    type: Literal["progress"] = "progress"


Signal = Delta | Retry | Progress
"""For whoever is watching now. Never stored."""

Listener = Callable[[Signal], None]
"""Called on the event loop's thread."""


still_wanted: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar("wanted", default=None)
"""Awaited before each paid request, retries too. It raises if another worker now has the run."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def window(self) -> int | None:
        """Tokens of prompt and reply together, where that is known."""
        ...

    async def reply(self, request: Request, listen: Listener) -> Reply:
        """Raises ModelError once retries are spent."""
        ...

    async def close(self) -> None: ...
