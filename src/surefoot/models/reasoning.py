"""Which of a history's reasoning may go back to the model that wrote it.

Claude binds a thinking block to the system prompt, tools and messages before it, and refuses the
block once they have changed. Blocks may be left out from the front of a history, but not from its
middle. So a reply records the prefix that it was written after, and from which message on the
reasoning was sent. While that prefix holds, the same reasoning is sent; after a change, none.
"""

import hashlib
from dataclasses import replace

from surefoot.kernel.model import Message, Reply, Request, ToolSpec, image_of
from surefoot.models.wire import WeakCache, encode


def first_that_fits(request: Request, origin: str, *, is_bound: bool) -> int:
    """The index of the first message whose reasoning can be sent."""
    for index in reversed(range(len(request.messages))):
        if not isinstance(reply := request.messages[index], Reply):
            continue
        binding = reply.opaque.get(_key(origin))
        if not is_bound:
            return min(binding["first"], index) if binding else 0
        if binding:  # Else another model wrote it.
            is_unchanged = binding["prefix"] == _prefix(request, index)
            return binding["first"] if is_unchanged else len(request.messages)
    return len(request.messages) if is_bound else 0


def with_reasoning_from(first: int, request: Request) -> Request:
    if first <= 1:  # A history starts with a prompt.
        return request
    older = [_bare(m) if isinstance(m, Reply) else m for m in request.messages[:first]]
    return replace(request, messages=[*older, *request.messages[first:]])


def with_binding(reply: Reply, request: Request, origin: str, first: int) -> Reply:
    binding = {"prefix": _prefix(request, len(request.messages)), "first": first}
    return replace(reply, opaque=reply.opaque | {_key(origin): binding})


def _key(origin: str) -> str:
    return f"binding of {origin}"


def _prefix(request: Request, length: int) -> str:
    """A history only grows, but for compaction, which changes its first message or its length."""
    earlier: list[Message] = [*request.messages[:length]] if request.images else []
    pictures = [picture for picture in map(image_of, earlier) if picture in request.images]
    digest = hashlib.sha256(encode([request.system, request.messages[0].text, length, pictures]))
    digest.update(b"".join(map(_tool_digest, request.tools)))
    return digest.hexdigest()[:16]


@WeakCache
def _tool_digest(tool: ToolSpec) -> bytes:
    return hashlib.sha256(repr(tool).encode()).digest()


@WeakCache
def _bare(reply: Reply) -> Reply:
    """The same object each time, so that a history's bytes stay cached."""
    return replace(reply, opaque={}, calls=tuple(replace(call, opaque={}) for call in reply.calls))
