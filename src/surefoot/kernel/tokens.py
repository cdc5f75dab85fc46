"""Token counts without a tokenizer: a little high for English, about right for Chinese."""

import json
from collections.abc import Sequence
from dataclasses import replace

from surefoot.kernel.model import Message, Reply, Request, Usage, image_of

IMAGE_TOKENS = 1000


def tokens(text: str) -> int:
    wide = (len(text.encode(errors="replace")) - len(text)) // 2
    return wide + (len(text) - wide) * 2 // 7 + 1


def message_tokens(message: Message) -> int:
    calls = message.calls if isinstance(message, Reply) else ()
    framing = IMAGE_TOKENS if image_of(message) else 4
    return framing + tokens(message.text) + sum(8 + tokens(call.arguments) for call in calls)


def counted(request: Request, reply: Reply) -> Reply:
    """With an estimate where the server gave no count, or no limit on tokens would ever trip."""
    if (usage := reply.usage).input_tokens:
        return reply
    schemas = json.dumps([vars(spec) for spec in request.tools], default=str)
    read = tokens(request.system + schemas) + sum(map(message_tokens, request.messages))
    written = usage.output_tokens or message_tokens(reply)
    return replace(reply, usage=Usage(read, written, usage.cost_usd))


def clip(text: str, budget: int) -> str:
    """The start of the text, within so many tokens."""
    text = text[: max(budget, 0) * 4]
    while text and (size := tokens(text)) > budget:
        text = text[: len(text) * budget // size]
    return text


def clip_middle(text: str, budget: int) -> str:
    """Its start and its end, where a long message keeps its question."""
    if tokens(text) <= budget:
        return text
    return f"{clip(text, budget // 2)}\n[…]\n{clip(text[::-1], budget // 2)[::-1]}"


def fair_shares(sizes: Sequence[int], budget: int) -> list[int]:
    """Equal shares, with what a small text does not need passed on to the larger ones."""
    shares = [0] * len(sizes)
    for done, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[index] = min(sizes[index], budget // (len(sizes) - done))
        budget -= shares[index]
    return shares
