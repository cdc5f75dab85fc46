"""How Claude signs a thinking block, and checks it when it comes back."""

import json
from hashlib import sha256
from typing import Any

from surefoot.testing import _models
from surefoot.testing._rules import require

Json = dict[str, Any]


def signature(thinking: str, body: Json) -> str:
    """For a block of the reply to this request."""
    return ".".join([_digest(thinking), *_walk(body)])


def check_signatures(body: Json) -> None:
    _walk(body)


def _walk(body: Json) -> tuple[str, str]:
    """Checks each block, and returns what a next one is bound to: the prefix and the last block."""
    binding = body.get("thinking", {}).get("block_binding", {})
    is_checked = _models.binds_thinking(body["model"]) and not binding
    prefix, previous = _digest([_unmarked(body.get(part, [])) for part in ("system", "tools")]), ""
    for i, message in enumerate(body["messages"]):
        blocks = _unmarked(message["content"])
        for j, block in enumerate(blocks):
            if block["type"] != "thinking":
                continue
            invalid = f"messages.{i}.content.{j}: Invalid `signature` in `thinking` block."
            text, *bound_to = block["signature"].split(".")
            require(text == _digest(block["thinking"]), invalid)
            # The blocks before it may all be gone, but not only some of the latest.
            fits = bound_to[0] == prefix and previous in ("", bound_to[1])
            require(
                fits or not is_checked, f"{invalid} The block is bound to a different conversation."
            )
            previous = _digest(block["signature"])
        prefix = _digest([prefix, [block for block in blocks if block["type"] != "thinking"]])
    return prefix, previous


def _unmarked(content: str | list[Json]) -> list[Json]:
    """Where the cache is marked makes no difference."""
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return [{k: v for k, v in block.items() if k != "cache_control"} for block in blocks]


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
