"""A run's input, as a chat. Its tools and state are ignored: the agent has its own."""

from ag_ui import core as ag

from surefoot.chat_apps.chat import Chat, File, Turn
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import NO, YES


def chat_of(agent: str, asked: ag.RunAgentInput) -> Chat:
    turns: list[Turn] = []
    instructions: list[str] = []
    for message in asked.messages:
        match message:
            case ag.SystemMessage(content=text) | ag.DeveloperMessage(content=text):
                instructions.append(text)
            case ag.UserMessage(content=content):
                parts = [content] if isinstance(content, str) else map(_part, content)
                turns.append(Turn.of("user", parts))
            case ag.AssistantMessage(content=text):
                turns.append(Turn("assistant", text or ""))
            case _:
                pass
    return Chat(
        agent,
        turns,
        instructions="\n\n".join(instructions).strip(),
        context=[(each.description, each.value) for each in asked.context or ()],
        owner=f"ag-ui {asked.thread_id}",
        threaded=True,
        answers={entry.interrupt_id: _answer(entry) for entry in asked.resume or ()},
    )


def _part(part: ag.ContentPart) -> str | File:
    if isinstance(part, ag.TextPart):
        return part.text
    source, about = part.source, part.metadata if isinstance(part.metadata, dict) else {}
    if isinstance(source, ag.FileSource):
        return File(source.value, None)
    if isinstance(source, ag.UrlSource) and not source.value.startswith("data:"):
        return source.value  # Never fetched.
    return File.inline(source.value, str(about.get("filename") or ""), source.mime_type or "")


def _answer(entry: ag.ResumeEntry) -> str | None:
    if entry.status == "cancelled":
        return None
    match entry.payload:
        case bool(approved) | {"approved": bool(approved)}:
            return YES if approved else NO
        case str(answer) | int(answer) | {"answer": str(answer) | int(answer)} if answer != "":
            return str(answer)
        case _:
            raise BadInput(
                f"The payload for {entry.interrupt_id} holds no answer. "
                'Send {"approved": true or false} for an approval, or {"answer": "…"} for a choice.'
            )
