"""What real providers demand of a request, in any protocol."""

import json

from surefoot.kernel.model import Outcome, Prompt, Reply, Request


class BadRequest(Exception):
    """The reason for a 400."""


class Overflow(BadRequest):
    def __init__(self, size: int, window: int) -> None:
        super().__init__(f"prompt is too long: {size} tokens > {window} maximum")
        self.size, self.window = size, window


def require(condition: object, reason: str) -> None:
    if not condition:
        raise BadRequest(reason)


def check(request: Request) -> None:
    names = [tool.name for tool in request.tools]
    require(len(set(names)) == len(names), "Tool names must be unique.")
    require(not request.force or len(names) == 1, "A forced tool must be the only one on offer.")
    messages = request.messages
    require(messages and isinstance(messages[0], Prompt), "The first message must be the user's.")

    seen: set[str] = set()
    awaited: set[str] = set()
    for message in messages:
        if isinstance(message, Outcome):
            require(message.call.id in awaited, f"The result {message.call.id} follows no call.")
            awaited.remove(message.call.id)
            continue
        require(not awaited, f"The calls {sorted(awaited)} have no result.")
        for call in message.calls if isinstance(message, Reply) else ():
            require(call.id not in seen, f"The call id {call.id} is used twice.")
            seen.add(call.id)
            awaited.add(call.id)
    require(not awaited, f"The calls {sorted(awaited)} have no result.")
    require(not isinstance(messages[-1], Reply), "The last message must not be the model's.")


def tokens(request: Request) -> int:
    """Four bytes to a token."""
    texts = [request.system]
    for tool in request.tools:
        texts += [tool.name, tool.description, json.dumps(dict(tool.parameters))]
    for message in request.messages:
        texts.append(message.text)
        if isinstance(message, Reply):
            texts += [call.name + call.arguments for call in message.calls]
    return len("".join(texts).encode(errors="replace")) // 4 + 1
