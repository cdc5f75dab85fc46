"""A script, and the provider's side of playing it."""

import json
import threading
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from surefoot.kernel.model import Call, Reply, Request, Usage
from surefoot.testing._rules import BadRequest, Overflow, check, tokens


@dataclass(frozen=True)
class Fault:
    """A step at which the provider fails."""

    status: int = 500
    message: str = "The script failed this request."
    retry_after: float | None = None
    cut: bool = False
    """Instead of the status: `message` begins to stream as the reply, and the connection drops."""


Step = str | Call | Sequence[Call] | Reply | Fault
Script = Iterable[Step] | Callable[[Request], Step | Awaitable[Step]]


def call(name: str, /, **arguments: object) -> Call:
    """A step at which the model calls a tool."""
    return Call(name, json.dumps(arguments, ensure_ascii=False))


def pieces(text: str) -> list[str]:
    """How a text streams: in three pieces."""
    size = len(text) // 3 + 1
    return [text[start : start + size] for start in range(0, len(text), size)]


class ScriptRunner:
    def __init__(self, script: Script, window: int | None) -> None:
        if isinstance(script, str):
            raise TypeError("A script is a list of steps. Put the text in a list.")
        self.requests: list[Request] = []
        self._script = script if callable(script) else iter(script)
        self._window = window
        self._issued: defaultdict[object, list[object]] = defaultdict(list)
        self._lock = threading.Lock()

    def step(self, request: Request, model: str) -> Step | Awaitable[Step]:
        """Raises BadRequest, and uses up no step, if a real provider would refuse the request."""
        self.requests.append(request)
        check(request)
        self._check_opaque_fields(request, model)
        if self._window and (size := tokens(request)) > self._window:
            raise Overflow(size, self._window)
        if callable(self._script):
            return self._script(request)
        with self._lock:
            step = next(self._script, None)
        if step is None:
            raise BadRequest(f"The script has no step left for request {len(self.requests)}.")
        return step

    def reply(self, step: Step, request: Request) -> Reply:
        match step:
            case Reply():
                reply = step
            case str():
                reply = Reply(step)
            case Call():
                reply = Reply(calls=(step,))
            case [*calls] if all(isinstance(each, Call) for each in calls):
                reply = Reply(calls=tuple(calls))
            case _:
                raise TypeError(f"{step!r} is not a text, a Call, Calls, a Reply or a Fault.")
        if reply.usage == Usage():
            return replace(reply, usage=Usage(tokens(request), tokens(Request("", [reply]))))
        return reply

    def issue(self, reply: Reply, model: str) -> None:
        """Notes the opaque fields that must come back with this reply."""
        self._issued[_reply_key(reply, model)].append(_opaque_fields(reply))

    def _check_opaque_fields(self, request: Request, model: str) -> None:
        for reply in request.messages:
            if isinstance(reply, Reply):
                issued = self._issued.get(_reply_key(reply, model))
                if issued and all(issued) and _opaque_fields(reply) not in issued:
                    raise BadRequest(f"A reply must be passed back unchanged, with {issued[-1]}.")


def _reply_key(reply: Reply, model: str) -> object:
    """Ids are the client's to change, so a reply is recognised by what it says."""
    return model, reply.text.strip(), tuple(each.name for each in reply.calls)


def _opaque_fields(reply: Reply) -> list[object]:
    fields: list[object] = [reply.opaque, *(each.opaque for each in reply.calls)]
    return fields if any(fields) else []
