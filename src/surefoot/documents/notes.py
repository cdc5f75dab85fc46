"""What a material run has read, on its way up to its parent and down to later children."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from surefoot.kernel.events import Attachment, Noted
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run

TOPIC = "documents.read"
"""Its data are labels: for each file, the blob of its notes, or "" if it was read in one piece."""
_LABEL = "read:"


@dataclass(frozen=True)
class Notes:
    text: str
    unread: list[str]
    """Warnings that say what the notes do not cover."""


async def keep(run: Run, read: Mapping[Attachment, Notes | None]) -> None:
    """A parent learns only the last thing that its child noted, so this must stay the last."""
    blobs = {
        _LABEL + file.id: await run.blobs.put(json.dumps(asdict(notes)).encode()) if notes else ""
        for file, notes in read.items()
    }
    run.journal.record(Noted(TOPIC, blobs))


def labels(run: Run) -> dict[str, str]:
    """All that this run knows to have been read, for a child to start with."""
    known = {key: blob for key, blob in run.state.started.labels.items() if key.startswith(_LABEL)}
    returned = (child.returned.note for child in run.state.children.values() if child.returned)
    for event in (*returned, *run.state.events):
        if isinstance(event, Noted) and event.topic == TOPIC:
            known |= event.data
    return known


def was_read(run: Run, file: Attachment) -> bool:
    return _LABEL + file.id in labels(run)


def exist(run: Run, file: Attachment) -> bool:
    return bool(labels(run).get(_LABEL + file.id))


async def on(run: Run, file: Attachment) -> Notes | None:
    blob = labels(run).get(_LABEL + file.id)
    return Notes(**json.loads(await run.blobs.get(blob))) if blob else None


class NotesHandedDown(Guarantee):
    """Whomever the model delegates to gets the notes, and need not read the parts again."""

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if tool == "delegate_task":
            run.child_labels |= labels(run)
        return None
