"""What an event ends, as a span in OpenTelemetry's GenAI conventions."""

import json
from dataclasses import dataclass, field

from surefoot.kernel import events as e
from surefoot.kernel.model import Call, Reply
from surefoot.store.event_origins import Origin

Attributes = dict[str, str | int | float | list[str] | None]

ENDS_A_SPAN = (e.Replied, e.Consulted, e.Resulted, e.Answered, e.Climbed, e.Ended)

# Where the conventions' name for a provider is not LiteLLM's.
_PROVIDERS = {
    "azure": "azure.ai.openai",
    "bedrock": "aws.bedrock",
    "gemini": "gcp.gemini",
    "mistral": "mistral_ai",
    "vertex_ai": "gcp.vertex_ai",
    "xai": "x_ai",
}


@dataclass(frozen=True)
class Span:
    name: str
    seconds: float
    attributes: Attributes
    content: Attributes = field(default_factory=dict)
    """What holds anyone's words, and is sent only if the user asks."""
    error: str | None = None
    """Its type, which holds none."""
    remote: bool = False


def span_of(event: e.Event, origin: Origin, now: float) -> Span | None:
    waited = now - (origin.at or now)
    match event, origin.opened:
        case e.Replied(reply, seconds) | e.Consulted(_, reply, seconds), _:
            return _chat(reply, seconds)
        case e.Resulted() as result, Call() as call:
            return _tool(call, result)
        case e.Answered(card, answer), e.Asked(kind=kind, title=title):
            content: Attributes = {"surefoot.card.title": title, "surefoot.card.answer": answer}
            return Span(f"card {kind}", waited, {"surefoot.card.id": card}, content)
        case e.Climbed(guarantee, _, rung, reason), _:
            ladder: Attributes = {"surefoot.guarantee": guarantee, "surefoot.rung": rung}
            return Span(f"guarantee {guarantee}", 0, ladder, {"surefoot.reason": reason})
        case e.Ended() as ended, e.Requested() as request:
            return _run(origin.ancestry[0].agent, request, ended, waited)
        case _:
            return None


def _run(agent: str, request: e.Requested, ended: e.Ended, seconds: float) -> Span:
    return Span(
        f"invoke_agent {agent}",
        seconds,
        {"gen_ai.operation.name": "invoke_agent", "surefoot.status": ended.status},
        {
            "gen_ai.input.messages": _message("user", request.text),
            "gen_ai.output.messages": _message("assistant", ended.answer, finish_reason="stop"),
            "surefoot.reason": ended.reason,
        },
        (ended.breaker or "failed") if ended.status == "failed" else None,
    )


def _chat(reply: Reply, seconds: float) -> Span:
    provider, _, model = reply.model.partition("/")
    finish = "length" if reply.cut_off else "tool_call" if reply.calls else "stop"
    return Span(
        f"chat {model or provider}",
        seconds,
        {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": _PROVIDERS.get(provider, provider),
            "gen_ai.request.model": model or provider,
            "gen_ai.response.finish_reasons": [finish],
            "gen_ai.usage.input_tokens": reply.usage.input_tokens,
            "gen_ai.usage.output_tokens": reply.usage.output_tokens,
            "surefoot.cost_usd": reply.usage.cost_usd,
        },
        {
            "gen_ai.output.messages": _message(
                "assistant", reply.text, *reply.calls, finish_reason=finish
            )
        },
        remote=True,
    )


def _tool(call: Call, result: e.Resulted) -> Span:
    return Span(
        f"execute_tool {call.name}",
        result.seconds,
        {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": call.name,
            "gen_ai.tool.call.id": call.id,
            "gen_ai.tool.type": "function",
        },
        {"gen_ai.tool.call.arguments": call.arguments, "gen_ai.tool.call.result": result.text},
        "tool_error" if result.error else None,
    )


def _message(role: str, text: str, *calls: Call, **fields: str) -> str:
    parts = [{"type": "text", "content": text}] if text else []
    parts += [
        {"type": "tool_call", "id": call.id, "name": call.name, "arguments": call.arguments}
        for call in calls
    ]
    return json.dumps([{"role": role, "parts": parts, **fields}], ensure_ascii=False)
