"""What the protocols share: a request is JSON bytes, made of pieces encoded once."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary

from surefoot.kernel.model import Call, Outcome, Prompt, Reply, Request, ToolSpec
from surefoot.models.prices import Tokens

Json = dict[str, Any]
Body = list[bytes]
"""In pieces: joining a long history at every turn would cost more than sending it."""
Images = Mapping[str, bytes]
T = TypeVar("T")
V = TypeVar("V")

# Strict providers refuse an empty message.
NO_REPLY = "(no reply)"
NO_TEXT = "(empty)"
NO_PICTURE = "(You cannot be shown the picture. Do not guess what is in it.)"

DONE: Json = {"type": "done"}
"""The event that stands for `data: [DONE]`."""


class Reader(Protocol):
    """Builds one reply from the events of one response."""

    tokens: Tokens
    ended: bool
    """The protocol's last event has come."""

    def feed(self, event: Json) -> str:
        """Returns the text that the event adds to the answer."""
        ...

    def finish(self) -> Reply:
        """Raises Failure if the reply is not whole."""
        ...


class Dialect(Protocol):
    path: str
    """After the base URL."""
    origin: str
    """What its opaque fields are filed under."""

    def settings(self, request: Request) -> Json:
        """The fields of the body that are neither messages nor tools."""
        ...

    def tools(self, request: Request, settings: Json) -> Sequence[ToolSpec]:
        """Those to send: all that are declared where the settings can narrow them."""
        ...

    def body(self, request: Request, settings: Json) -> Body: ...

    def reader(self) -> Reader: ...


class WeakCache(Generic[T, V]):
    """Keeps a function's result for as long as its argument lives."""

    def __init__(self, function: Callable[[T], V]) -> None:
        self._function = function
        self._kept: WeakKeyDictionary[T, V] = WeakKeyDictionary()

    def __call__(self, thing: T) -> V:
        if (kept := self._kept.get(thing)) is None:
            kept = self._kept[thing] = self._function(thing)
        return kept


def encode(value: object) -> bytes:
    # A lone surrogate becomes "?": providers refuse it even as an escape.
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.encode(errors="replace")


def assemble(settings: Json, **arrays: Iterable[bytes]) -> Body:
    """One object of the non-empty arrays, then the settings, which vary more between turns."""
    pieces = [b"{"]
    for name, items in arrays.items():
        if parted := [piece for item in items for piece in (b",", item)]:
            pieces += [b'"%b":[' % name.encode(), *parted[1:], b"],"]
    return [*pieces, encode(settings)[1:]]


def sendable(call: Call) -> tuple[str, Json]:
    """A name and arguments that a provider will take back, whatever the model wrote."""
    name = re.sub(r"[^\w-]", "_", call.name, flags=re.ASCII)[:64] or "unnamed"
    try:
        arguments = json.loads(call.arguments, strict=False)
        encode(arguments)  # Python reads NaN and Infinity, which are not JSON.
    except (ValueError, RecursionError):
        return name, {}
    return name, arguments if isinstance(arguments, dict) else {}


def shown(message: Prompt | Outcome, images: Images) -> tuple[str, bytes | None]:
    """Its text and its picture. A model that is not sent the picture is told so."""
    if message.image and message.image not in images:
        return f"{message.text}\n\n{NO_PICTURE}".lstrip(), None
    return non_blank(message.text), images.get(message.image or "")


def media_type(picture: bytes) -> str:
    return "image/jpeg" if picture.startswith(b"\xff\xd8") else "image/png"


def base64(picture: bytes) -> str:
    return b64encode(picture).decode()


def data_url(picture: bytes) -> str:
    return f"data:{media_type(picture)};base64,{base64(picture)}"


def non_blank(text: str, stand_in: str = NO_TEXT) -> str:
    return text if text.strip() else stand_in


def join_surrogates(text: str) -> str:
    """Rejoins the surrogate pairs that a stream split, and replaces the lone ones."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
