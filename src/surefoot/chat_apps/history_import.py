"""A conversation that starts with what an app brings: its instructions, or a history new to us."""

import time
from itertools import dropwhile, groupby

from surefoot.attachments.attach import distinct
from surefoot.attachments.pictures import MAX_PICTURES, picture_of
from surefoot.chat_apps.chat import Chat
from surefoot.chat_apps.prompts import prompt
from surefoot.conversations.messages import title_of
from surefoot.harness.core import Core
from surefoot.kernel import events as e
from surefoot.kernel.model import Reply, Usage, new_id
from surefoot.store import workspaces
from surefoot.store.log_import import insert_log
from surefoot.store.records import Entry


async def imported(core: Core, chat: Chat) -> str:
    """It has one run, which has ended, so that the first real one continues its history."""
    events: list[e.Event] = [e.Started(chat.agent)]
    if chat.instructions:
        events.append(e.Told(prompt("instructions", instructions=chat.instructions)))
    # Providers want the user to speak first, and the two sides in turn.
    spoken = dropwhile(lambda turn: turn.role != "user", chat.earlier)
    for role, group in groupby((x for x in spoken if x.text or x.files), lambda turn: turn.role):
        turns = list(group)
        text = "\n\n".join(turn.text for turn in turns)
        if role == "user":
            files = [await file.attached(core.blobs) for turn in turns for file in turn.files]
            events += [e.Requested(text, distinct(files)), e.Briefed()]
        elif text:
            events.append(e.Replied(Reply(text, usage=Usage(cost_usd=0))))
    events = [*await _with_pictures(core, events), e.Ended("completed")]

    run, conversation = new_id("run"), new_id("conv")
    log = [Entry(seq + 1, run, seq, time.time(), event) for seq, event in enumerate(events)]
    first = next(turn for turn in chat.turns if turn.role == "user")
    title = title_of(e.Requested(first.text or ", ".join(file.name for file in first.files)))
    (workspace := workspaces.new_managed(core.home)).mkdir(parents=True)
    await core.worker.transact(conversation, lambda t: insert_log(t, workspace, title, log))
    return conversation


async def _with_pictures(core: Core, events: list[e.Event]) -> list[e.Event]:
    """No run is briefed on these messages, so their latest images are shown here."""
    images = [
        (at, file.name, file.scan)
        for at, event in enumerate(events)
        if isinstance(event, e.Requested)
        for file in event.attachments
        if file.scan
    ]
    events = [*events]
    for at, name, scan in reversed(images[-MAX_PICTURES:]):
        if picture := await picture_of(await core.blobs.get(scan)):
            events.insert(
                at + 1, e.Told(prompt("picture", name=name), await core.blobs.put(picture))
            )
    return events
