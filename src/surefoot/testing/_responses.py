"""The server's side of OpenAI Responses.

A reply's opaque fields travel as the encrypted content of one reasoning item.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from surefoot.kernel.model import Call, Message, Outcome, Prompt, Reply, Request, ToolSpec
from surefoot.testing import _chat, _models
from surefoot.testing._rules import BadRequest, openai_tool, picture_at, require, supports
from surefoot.testing._script import pieces

Json = dict[str, Any]

error = _chat.error


def parse(body: Json) -> Request:
    require(body.get("store") is False, "This provider stores nothing. Set store to false.")
    limit = body.get("max_output_tokens")
    require(limit is None or limit >= 16, "Invalid 'max_output_tokens': expected a value >= 16.")
    reasons = _models.needs_responses(body["model"])
    unsupported = "Unsupported parameter: 'temperature' is not supported with this model."
    supports(not reasons or "temperature" not in body, unsupported)
    tools, force = _allowed(body)

    messages, calls, images = list[Message](), dict[str, Call](), dict[str, bytes]()
    items = body["input"]
    items = [{"role": "user", "content": items}] if isinstance(items, str) else items
    for item, following in zip(items, [*items[1:], {}], strict=True):
        kind = item.get("type", "message")
        if kind == "function_call_output":
            call = calls.get(id := item["call_id"]) or Call("", "", id)
            text, image = _content(item["output"], images)
            messages.append(Outcome(call, text, image=image))
        elif kind == "message" and item["role"] != "assistant":
            messages.append(Prompt(*_content(item["content"], images)))
        else:
            is_followed = following.get("type") == "function_call" or _is_said(following)
            alone = f"Item '{item.get('id')}' was provided without its required following item."
            require(kind != "reasoning" or is_followed, alone)
            begun = messages.pop() if messages and isinstance(messages[-1], Reply) else Reply()
            assert isinstance(begun, Reply)
            messages.append(reply := _extended(begun, item))
            calls |= {call.id: call for call in reply.calls}
            after_reasoning = kind == "reasoning" and _is_said(following)
            require(not after_reasoning or following.get("phase"), "A message lacks its phase.")
    system = body.get("instructions", "")
    return Request(system, messages, tools, force, body.get("temperature"), limit, images)


def carried(reply: Reply) -> Reply:
    """What of a reply this protocol can carry."""
    is_blank = not reply.calls and not reply.text.strip()
    calls = tuple(replace(call, opaque={}) for call in reply.calls)
    return replace(reply, calls=calls, opaque={} if is_blank else reply.opaque)


def stream(reply: Reply, body: Json) -> Iterator[str]:
    numbers, items = count(), [*_items(reply, body)]

    def event(kind: str, **fields: object) -> str:
        data = {"type": f"response.{kind}", "sequence_number": next(numbers), **fields}
        return f"event: {data['type']}\ndata: {json.dumps(data)}\n\n"

    response = {"id": "resp_0", "object": "response", "created_at": 0, "model": body["model"]}
    yield event("created", response=response | {"status": "in_progress", "output": []})
    for index, item in enumerate(items):
        at = {"output_index": index, "item_id": item["id"]}
        unfinished = {key: item[key][:0] for key in ("content", "arguments") if key in item}
        if "encrypted_content" in item:
            unfinished["encrypted_content"] = item["encrypted_content"][:2]
        yield event("output_item.added", output_index=index, item=item | unfinished)
        for part in item.get("content", ()):
            at["content_index"] = 0
            yield event("content_part.added", **at, part=part | {"text": ""})
            for piece in pieces(part["text"]):
                yield event("output_text.delta", **at, delta=piece, logprobs=[])
        for piece in pieces(item.get("arguments", "")):
            yield event("function_call_arguments.delta", **at, delta=piece)
        yield event("output_item.done", output_index=index, item=item)

    read, written = reply.usage.input_tokens, reply.usage.output_tokens
    usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
    status = "incomplete" if reply.cut_off else "completed"
    details = {"reason": "max_output_tokens"} if reply.cut_off else None
    ending = {"status": status, "incomplete_details": details, "output": items, "usage": usage}
    yield event(status, response=response | ending)


def _items(reply: Reply, body: Json) -> Iterator[Json]:
    if reply.opaque or _models.needs_responses(body["model"]):
        encrypted = b64encode(json.dumps(reply.opaque).encode()).decode()
        yield {"type": "reasoning", "id": "rs_0", "summary": [], "encrypted_content": encrypted}
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        phase = "commentary" if reply.calls else "final_answer"
        head = {"type": "message", "id": "msg_0", "role": "assistant", "status": "completed"}
        yield head | {"phase": phase, "content": content}
    for call in reply.calls:
        head = {"type": "function_call", "id": f"fc_{call.id}", "call_id": f"call_{call.id}"}
        yield head | {"name": call.name, "arguments": call.arguments}


def _allowed(body: Json) -> tuple[list[ToolSpec], bool]:
    """The tools that may be called, and whether one must be."""
    for tool in body.get("tools", ()):
        require(tool.get("strict") is False, f"{tool['name']}: strict would require every field.")
    tools = {tool["name"]: openai_tool(tool) for tool in body.get("tools", ())}
    match choice := body.get("tool_choice", "auto"):
        case "auto" | "required":
            names, force = [*tools], choice == "required"
        case "none":
            names, force = [], False
        case {"type": "allowed_tools", "mode": mode, "tools": allowed}:
            names, force = [tool["name"] for tool in allowed], mode == "required"
        case _:
            names, force = [choice["name"]], True
    require(tools.keys() >= {*names}, "tool_choice asks for a tool that is not on offer.")
    return [tools[name] for name in names], force


def _is_said(item: Json) -> bool:
    return item.get("role") == "assistant"


def _extended(reply: Reply, item: Json) -> Reply:
    match item:
        case {"type": "reasoning", "encrypted_content": str(encrypted)}:
            try:
                return replace(reply, opaque=json.loads(b64decode(encrypted)))
            except ValueError:
                raise BadRequest("The encrypted content could not be verified.") from None
        case {"type": "reasoning", "id": id}:
            raise BadRequest(f"Item with id '{id}' not found. Items are not persisted.")
        case {"type": "function_call", "name": name, "arguments": arguments, "call_id": id}:
            return replace(reply, calls=(*reply.calls, Call(name, arguments, id)))
        case _:
            return replace(reply, text=reply.text + _content(item["content"], {})[0])


def _content(content: str | list[Json], images: dict[str, bytes]) -> tuple[str, str | None]:
    text, image = "", None
    for part in [{"text": content}] if isinstance(content, str) else content:
        if part.get("type") == "input_image":
            images[image := str(len(images))] = picture_at(part["image_url"])
        else:
            text += part["text"]
    return text, image
