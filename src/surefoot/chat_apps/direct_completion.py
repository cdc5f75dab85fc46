"""An app's own small questions, such as a chat's title, which need no agent and are not kept."""

from itertools import dropwhile

from surefoot.chat_apps.chat import Chat
from surefoot.harness.core import Core
from surefoot.kernel.errors import BadInput, Unavailable
from surefoot.kernel.model import Prompt, Reply, Request
from surefoot.models.choice import Role


async def complete_directly(core: Core, chat: Chat) -> Reply:
    if not (chat.message or chat.instructions) or any(turn.files for turn in chat.turns):
        raise BadInput(
            "With no agent, the last message must be the user's, and none may hold files."
        )
    turns = dropwhile(lambda turn: turn.role != "user", chat.turns)
    messages = [Prompt(x.text) if x.role == "user" else Reply(x.text) for x in turns]
    if not chat.message:  # NextChat asks for a summary in a system message.
        messages.append(Prompt(chat.instructions))
    stored = await core.settings.all()

    async def reply_of(role: Role) -> Reply:
        model = await core.runs.model(role, stored, lambda signal: None)
        return await model.reply(Request(chat.instructions, messages), lambda signal: None)

    try:
        return await reply_of("light")
    except Unavailable:
        if not core.runs.has_fallback(stored):
            raise
        return await reply_of("fallback")
