"""When the history outgrows the window, a summary stands for its older part."""

import json
from collections.abc import Sequence
from contextlib import suppress

from surefoot.kernel.errors import ContextOverflow
from surefoot.kernel.events import Compacted
from surefoot.kernel.history import History
from surefoot.kernel.model import Message, Outcome, Prompt, Reply, Request
from surefoot.kernel.prompts import prompt
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip, clip_middle, fair_shares, message_tokens, tokens

MAX_IN_A_ROW = 3


def crowded(run: Run, request: Request) -> bool:
    """An unknown window is not guessed at: the provider's overflow error will tell."""
    if not (window := run.known_window) or run.state.compactions:
        return False
    schemas = json.dumps([vars(spec) for spec in request.tools])
    reply = min(request.max_tokens or window // 5, window // 2)
    return run.state.history.tokens + tokens(request.system + schemas) + reply > window


async def compact(run: Run) -> None:
    history = run.state.history
    # The provider may have refused less than the window that we believe in.
    room = min(run.window, history.tokens)
    kept = replies_to_keep(history, room // 3)
    older = history.messages[: history.cut(kept)]
    summary = ""
    with suppress(ContextOverflow):
        question = prompt("summarise", transcript=_transcript(older, room // 2))
        summary = (await run.consult(question, "compaction")).text.strip()
    text = prompt(
        "summary", request=clip_middle(run.state.words, room // 6), summary=clip(summary, room // 4)
    )
    run.journal.record(Compacted(text, kept))


def replies_to_keep(history: History, budget: int) -> int | None:
    kept = None
    replies = 0
    for message in reversed(history.messages):
        if kept is None and not isinstance(message, Prompt):
            kept = 0
        if (budget := budget - message_tokens(message)) < 0:
            break
        if isinstance(message, Reply):
            kept = replies = replies + 1
    return kept


def _transcript(messages: Sequence[Message], budget: int) -> str:
    lines = [_line(message) for message in messages]
    shares = fair_shares([tokens(line) for line in lines], budget)
    return "\n".join(map(clip_middle, lines, shares))


def _line(message: Message) -> str:
    match message:
        case Prompt(text):
            return f"User: {text}"
        case Reply(text, calls):
            return " ".join(["Agent:", text, *(f"{c.name}({c.arguments})" for c in calls)])
        case Outcome(call, text):
            return f"Result of {call.name}: {text}"
