"""The server's side of Anthropic Messages.

A reply's opaque fields travel as the text of one signed thinking block.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from surefoot.kernel.model import Call, Message, Outcome, Prompt, Reply, Request
from surefoot.testing import _binding, _models
from surefoot.testing._rules import BadRequest, anthropic_tool, picture, require, supports
from surefoot.testing._script import pieces

Json = dict[str, Any]

_ERRORS = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


def parse(body: Json) -> Request:
    require("max_tokens" in body, "max_tokens: Field required")
    model, limit = body["model"], body["max_tokens"]
    most = _models.max_output_tokens(model)
    supports(limit <= most, f"max_tokens: {limit} > {most}, which is the maximum for {model}")
    tools = [
        anthropic_tool(tool["name"], tool.get("description", ""), tool["input_schema"])
        for tool in body.get("tools", ())
    ]
    choice = body.get("tool_choice", {"type": "auto"})
    if choice["type"] in ("tool", "none"):
        tools = [tool for tool in tools if tool.name == choice.get("name")]
    force = choice["type"] in ("tool", "any")
    require(tools or not force, "tool_choice asks for a tool that is not on offer.")
    supports(
        not (force and _models.refuses_forcing(model)),
        'tool_choice: type "tool" and "any" are not supported for this model.',
    )
    _binding.check_signatures(body)

    messages, calls, images = list[Message](), dict[str, Call](), dict[str, bytes]()
    for message in body["messages"]:
        blocks = _blocks(message["content"])
        require(blocks, "A message must have content.")
        if message["role"] == "assistant":
            messages.append(reply := _reply(blocks))
            calls |= {call.id: call for call in reply.calls}
        else:
            messages += (_from_user(block, calls, images) for block in blocks)
    require(body.get("tools") or not calls, "A history with tool_use blocks must define tools.")
    system = "".join(block["text"] for block in _blocks(body.get("system") or []))
    return Request(system, messages, tools, force, body.get("temperature"), limit, images)


def carried(reply: Reply) -> Reply:
    """What of a reply this protocol can carry."""
    return replace(reply, calls=tuple(replace(call, opaque={}) for call in reply.calls))


def stream(reply: Reply, body: Json) -> Iterator[str]:
    blocks: list[tuple[Json, list[Json]]] = []
    if reply.opaque or _models.binds_thinking(body["model"]):
        thinking = json.dumps(reply.opaque)
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(thinking)]
        deltas.append({"type": "signature_delta", "signature": _binding.signature(thinking, body)})
        blocks.append(({"type": "thinking", "thinking": ""}, deltas))
    if reply.text:
        deltas = [{"type": "text_delta", "text": piece} for piece in pieces(reply.text)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for call in reply.calls:
        use = {"type": "tool_use", "id": f"toolu_{call.id}", "name": call.name, "input": {}}
        deltas = [{"type": "input_json_delta", "partial_json": p} for p in pieces(call.arguments)]
        blocks.append((use, deltas))

    head = {"id": "msg_0", "type": "message", "role": "assistant", "model": body["model"]}
    usage = {"input_tokens": reply.usage.input_tokens, "output_tokens": 0}
    yield _event("message_start", message={**head, "content": [], "usage": usage})
    for index, (block, deltas) in enumerate(blocks):
        yield _event("content_block_start", index=index, content_block=block)
        yield from (_event("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield _event("content_block_stop", index=index)
    reason = "max_tokens" if reply.cut_off else "tool_use" if reply.calls else "end_turn"
    usage = {"output_tokens": reply.usage.output_tokens}
    yield _event("message_delta", delta={"stop_reason": reason}, usage=usage)
    yield _event("message_stop")


def error(status: int, reason: str | BadRequest) -> Json:
    kind = _ERRORS.get(status, "api_error")
    return {"type": "error", "error": {"type": kind, "message": str(reason)}}


def _event(kind: str, **fields: object) -> str:
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def _blocks(content: str | list[Json]) -> list[Json]:
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    for block in blocks:
        require(block["type"] != "text" or block["text"].strip(), "A text block must not be blank.")
    return blocks


def _reply(blocks: list[Json]) -> Reply:
    text, calls, opaque = "", list[Call](), {}
    for block in blocks:
        if block["type"] == "thinking":
            opaque = json.loads(block["thinking"])
        elif block["type"] == "tool_use":
            require(isinstance(block["input"], dict), "tool_use.input must be an object.")
            arguments = json.dumps(block["input"], ensure_ascii=False)
            calls.append(Call(block["name"], arguments, block["id"]))
        else:
            text += block["text"]
    require(text or calls, "The last block of a reply must not be thinking.")
    return Reply(text, tuple(calls), opaque=opaque)


def _picture(block: Json) -> bytes:
    return picture(block["source"]["media_type"], block["source"]["data"])


def _from_user(block: Json, calls: dict[str, Call], images: dict[str, bytes]) -> Prompt | Outcome:
    if block["type"] == "text":
        return Prompt(block["text"])
    if block["type"] == "image":
        images[key := str(len(images))] = _picture(block)
        return Prompt("", key)
    id, text, image = block["tool_use_id"], "", None
    for part in _blocks(block.get("content") or []):
        if part["type"] == "image":
            images[image := id] = _picture(part)
        else:
            text += part["text"]
    return Outcome(calls.get(id) or Call("", "", id), text, block.get("is_error", False), image)
