"""Everything that can happen in a run. These are stored: add fields with defaults, rename none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from surefoot.kernel.model import Call, Reply, Usage

EndStatus = Literal["completed", "failed", "cancelled"]
Rung = Literal["remind", "force", "do", "fail"]
Breaker = Literal["turns", "tokens", "cost", "time", "no_progress", "no_reply", "window"]
Format = Literal["docx", "pptx", "xlsx", "pdf", "html", "md"]


@dataclass(frozen=True)
class Attachment:
    id: str
    """The same for the same name and content."""
    name: str
    text: str | None = None
    """The blob that holds its text, if it could be read."""
    chars: int = 0
    problem: str | None = None
    layout: str | None = None
    """The blob that says where a spreadsheet's cells stood."""
    scan: str | None = None
    """The blob of the file itself, while it has pages that OCR is yet to read."""
    pictures: tuple[str, ...] = ()
    """The blobs of what a model is shown of it: an image, or the first pages of a scan."""
    members: "tuple[Attachment, ...]" = ()
    """The files of an uploaded archive, which take its place in a message."""
    original: str | None = None
    """The blob of the file itself."""
    is_template: bool = False
    """It gives documents their look. It has no `text`, since what it says is no material."""


@dataclass(frozen=True)
class Started:
    agent: str
    parent: str | None = None
    labels: dict[str, str] = field(default_factory=dict)
    """What the guarantee that started this run wants remembered about it."""
    continues: str | None = None
    """An ended run, whose history this one starts with."""
    type: Literal["started"] = "started"


@dataclass(frozen=True)
class Requested:
    """The user's message, or a child's task."""

    text: str
    attachments: tuple[Attachment, ...] = ()
    must_pass: tuple[str, ...] = ()
    max_turns: int | None = None
    formats: tuple[Format, ...] = ()
    """The files that must come of it, whatever its text says."""
    protect: tuple[str, ...] = ()
    check_network: bool = False
    type: Literal["requested"] = "requested"


@dataclass(frozen=True)
class Extracted:
    """The attachments of the request that is being briefed, now that OCR has read their scans."""

    attachments: tuple[Attachment, ...]
    type: Literal["extracted"] = "extracted"


@dataclass(frozen=True)
class Briefed:
    """The guarantees have acted on the oldest input that they had not seen."""

    type: Literal["briefed"] = "briefed"


@dataclass(frozen=True)
class Told:
    """The harness's notice to the model."""

    text: str
    image: str | None = None
    """The blob of a picture that comes with the text."""
    type: Literal["told"] = "told"


@dataclass(frozen=True)
class Replied:
    reply: Reply
    seconds: float = 0
    declared: tuple[str, ...] | None = None
    """The tools that were declared to the model, if they are not those of the turn before."""
    type: Literal["replied"] = "replied"


@dataclass(frozen=True)
class Consulted:
    """The model answered a question of the harness's, apart from the history."""

    subject: str
    reply: Reply
    seconds: float = 0
    type: Literal["consulted"] = "consulted"


@dataclass(frozen=True)
class Said:
    """The harness answered in the model's place."""

    text: str
    type: Literal["said"] = "said"


@dataclass(frozen=True)
class Called:
    """The harness made a call in the model's place."""

    call: Call
    type: Literal["called"] = "called"


@dataclass(frozen=True)
class Began:
    """A tool that is not safe to repeat is about to run."""

    call: str
    type: Literal["began"] = "began"


@dataclass(frozen=True)
class Wrote:
    path: str
    """Relative to the workspace."""
    sha256: str
    version_of: str | None = None
    """This is what that file held before a revision, and so no artifact of its own."""
    record: str | None = None
    """The blob in which the tool keeps what it needs to change the file later."""
    in_draft: bool = False
    """It went to a copy of the workspace, and so is no artifact."""
    type: Literal["wrote"] = "wrote"


@dataclass(frozen=True)
class Resulted:
    call: str
    text: str
    error: bool = False
    spilled: str | None = None
    """The blob with the whole result, where `text` is only its start."""
    seconds: float = 0
    image: str | None = None
    """The blob of a picture that comes with the text."""
    seen: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file of the workspace that the call read or wrote, by its path."""
    type: Literal["resulted"] = "resulted"


@dataclass(frozen=True)
class Asked:
    """A card for a person. Its call waits for the answer, or for their next message."""

    card: str
    kind: Literal["choice", "approval"]
    title: str
    options: tuple[str, ...]
    call: str
    formats: tuple[Format | None, ...] = ()
    """The file that each option stands for. Empty if none does."""
    type: Literal["asked"] = "asked"


@dataclass(frozen=True)
class Answered:
    card: str
    answer: str
    type: Literal["answered"] = "answered"


@dataclass(frozen=True)
class Delegated:
    child: str
    agent: str
    title: str
    request: Requested
    background: bool
    call: str | None = None
    """The call that waits for the child, if one does."""
    labels: dict[str, str] = field(default_factory=dict)
    continues: str | None = None
    type: Literal["delegated"] = "delegated"


@dataclass(frozen=True)
class Noted:
    """A fact of a feature's own. It means nothing to the loop, and the model never sees it."""

    topic: str
    data: dict[str, Any]
    type: Literal["noted"] = "noted"


@dataclass(frozen=True)
class Warned:
    """What the user should know of the result. The model never sees it."""

    warnings: tuple[str, ...]
    subject: str
    """Later warnings about the same subject, such as a file, take the place of these."""
    type: Literal["warned"] = "warned"


@dataclass(frozen=True)
class Ended:
    status: EndStatus
    answer: str = ""
    reason: str | None = None
    breaker: Breaker | None = None
    type: Literal["ended"] = "ended"

    @property
    def is_whole(self) -> bool:
        """It completed, and its answer was not cut off."""
        return self.status == "completed" and not self.reason


@dataclass(frozen=True)
class Returned:
    """All that a parent learns of its child."""

    child: str
    ending: Ended
    artifacts: tuple[Wrote, ...] = ()
    usage: Usage = field(default_factory=Usage)
    note: Noted | None = None
    """The last that the child made."""
    type: Literal["returned"] = "returned"


@dataclass(frozen=True)
class Climbed:
    guarantee: str
    subject: str
    rung: Rung
    reason: str
    tool: str | None = None
    type: Literal["climbed"] = "climbed"


@dataclass(frozen=True)
class Compacted:
    """From here on, a summary stands for the older history."""

    summary: str
    kept: int | None
    """How many of the latest replies stay. 0 keeps what follows the last; None keeps nothing."""
    type: Literal["compacted"] = "compacted"


@dataclass(frozen=True)
class FellBack:
    """The model was down or out of quota, so the fallback model takes the rest of this run."""

    model: str
    fallback: str
    reason: str
    type: Literal["fell_back"] = "fell_back"


@dataclass(frozen=True)
class Spent:
    """Time in the guarantees, of a run that has a time limit."""

    seconds: float
    type: Literal["spent"] = "spent"


@dataclass(frozen=True)
class Halted:
    """The model gets no more turns. The guarantees may still finish the job."""

    breaker: Breaker
    reason: str
    type: Literal["halted"] = "halted"


Input = Requested | Answered | Returned
"""What reaches a run from outside."""

Event = (
    Input
    | Started
    | Extracted
    | Briefed
    | Told
    | Replied
    | Consulted
    | Said
    | Called
    | Began
    | Wrote
    | Resulted
    | Asked
    | Delegated
    | Noted
    | Warned
    | Climbed
    | Compacted
    | FellBack
    | Spent
    | Halted
    | Ended
)

YES, NO = APPROVAL_OPTIONS = ("yes", "no")


def usage_of(events: Iterable[Event]) -> Usage:
    return Usage.total([x.reply.usage for x in events if isinstance(x, Replied | Consulted)])
