"""What a tool or a guarantee may read of its run, and do to it."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path

from surefoot.kernel import events as e
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import ModelError, Unavailable
from surefoot.kernel.journal import Blobs, Journal
from surefoot.kernel.limits import overspent
from surefoot.kernel.model import (
    ASSUMED_WINDOW,
    Call,
    Listener,
    Model,
    Prompt,
    Reply,
    Request,
    ToolSpec,
    new_id,
)
from surefoot.kernel.tokens import counted, tokens

SMALL_WINDOW = 10_000


class Run:
    """Public: `id`, `workspace`, `answer`, `artifacts`, `called`,
    `tell`, `say`, `warn`, `call`, `ask`.
    """

    def __init__(
        self,
        id: str,
        agent: Agent,
        home: Path,
        workspace: Path,
        journal: Journal,
        model: Model,
        blobs: Blobs,
        listen: Listener,
        given_window: int | None,
        open_fallback: Callable[[], Awaitable[Model]] | None,
        picture_of: Callable[[bytes], Awaitable[bytes | None]],
        *,
        in_draft: bool = False,
    ) -> None:
        self.id = id
        self.agent = agent
        self.home = home
        """The data folder."""
        self.workspace = workspace
        self.in_draft = in_draft
        self.journal = journal
        self.state = journal.state
        self.model = model
        self.blobs = blobs
        self.listen = listen
        self.picture_of = picture_of
        """Makes an image file fit to be shown to a model. None if it cannot be read."""
        self._given_window = given_window
        self._open_fallback = open_fallback
        self.calling: Call | None = None
        """The call whose tool is running now."""
        self.image: bytes | None = None
        """A picture that this tool wants shown with its result."""
        self.seen: dict[str, str] = {}
        """What this tool has read or written, for `Resulted.seen`."""
        self.child_labels: dict[str, str] = {}
        """What a guarantee adds to the labels of the children that start next. Not stored."""
        self._images: dict[str, bytes] = {}

    @property
    def known_window(self) -> int | None:
        return self._given_window or self.model.window

    @property
    def window(self) -> int:
        return self.known_window or ASSUMED_WINDOW

    @property
    def has_small_window(self) -> bool:
        """Such a model is also weak and slow, so it is given less to read and to do."""
        return self.window < SMALL_WINDOW

    @property
    def answer(self) -> str:
        """What the run would answer if it stopped now."""
        return self.state.answer

    @property
    def artifacts(self) -> list[str]:
        """The files that this run and its children wrote and that exist, oldest first."""
        paths = dict.fromkeys(wrote.path for wrote in self.state.artifacts)
        return [path for path in paths if (self.workspace / path).is_file()]

    def called(self, tool: str) -> bool:
        """Whether this run has called the tool with success."""
        return any(o.call.name == tool and not o.error for o in self.state.outcomes)

    def tell(self, text: str) -> None:
        """Give the model a notice."""
        self.journal.record(e.Told(text))

    def say(self, text: str) -> None:
        """Answer in the model's place."""
        self.journal.record(e.Said(text))

    def warn(self, *warnings: str, subject: str = "") -> None:
        """Add sentences to the result's `warnings`, in place of earlier ones on the subject."""
        subject = subject or " ".join(warnings)
        # Other runs of the job warn too: even none is news, and a child may have spoken since.
        if subject and (self.state.children or self.state.warnings.get(subject) != warnings):
            self.journal.record(e.Warned(warnings, subject))

    def call(self, tool: str, /, **arguments: object) -> None:
        """Call one of the agent's tools in the model's place, as the run's next step."""
        self.journal.record(e.Called(Call(tool, json.dumps(arguments, ensure_ascii=False))))

    async def ask(self, question: str, *, subject: str = "", max_tokens: int | None = None) -> str:
        """Ask the model one question, with no history and no tools.

        Empty once over budget, or if a limit other than `max_tokens` cut the answer off.
        """
        reply = await self.consult(question, subject, max_tokens)
        return "" if reply.cut_off and not max_tokens else reply.text.strip()

    async def consult(
        self,
        question: str,
        subject: str,
        max_tokens: int | None = None,
        tool: ToolSpec | None = None,
    ) -> Reply:
        """The model is made to call `tool`, if one is given and its provider has a way."""
        if overspent(self.state, self.agent):
            return Reply()
        request = Request(
            "",
            [Prompt(question)],
            tools=[tool] if tool else (),
            force=bool(tool),
            temperature=self.agent.temperature,
            max_tokens=self.agent.max_tokens or max_tokens,
        )
        model, began = self.model, time.monotonic()
        try:
            reply = await self.model_reply(request, lambda signal: None)
        except Unavailable as outage:
            await self.fall_back(model, outage)
            return await self.consult(question, subject, max_tokens, tool)
        self.journal.record(e.Consulted(subject, reply, seconds_since(began)))
        # The limit was meant for the answer, but thinking counts towards it too.
        thought = max_tokens and reply.cut_off and tokens(reply.text) < max_tokens // 2
        if thought and not self.agent.max_tokens:
            return await self.consult(question, subject, tool=tool)
        return reply

    async def fall_back(self, model: Model, outage: Unavailable) -> None:
        """Go on with the fallback model. Raises the outage if there is no other to try."""
        fallback = self._open_fallback and await self._open_fallback()
        if not fallback or fallback is model:
            raise outage
        if self.model is not fallback:  # Several questions may have failed at once.
            self.model = fallback
            self.journal.record(e.FellBack(model.name, fallback.name, str(outage)))
            warning = f"{model.name} was unavailable, so {fallback.name} took over."
            self.warn(warning, subject="fallback")

    async def model_reply(self, request: Request, listen: Listener) -> Reply:
        """The model's own timeout must not pass for the run's time limit."""
        try:
            return counted(request, await self.model.reply(request, listen))
        except TimeoutError as error:
            raise ModelError(f"The model {self.model.name} timed out. {error}".strip()) from None

    async def images(self) -> dict[str, bytes]:
        """Those in the history, each read once."""
        wanted, known = self.state.history.images, self._images
        self._images = {blob: known.get(blob) or await self.blobs.get(blob) for blob in wanted}
        return self._images

    def delegate(
        self,
        agent: str,
        task: str,
        *,
        title: str,
        background: bool,
        attachments: Sequence[e.Attachment] | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        """Start a child. From a tool and in the foreground, its return is the call's result."""
        files = known = [*self.state.attachments.values()]
        if attachments is not None:
            files = [x for x in attachments if not x.is_template]
            files += [x for x in known if x.is_template]
        call = self.calling.id if self.calling and not background else None
        request = e.Requested(task, tuple(files))
        labels = {**self.child_labels, **(labels or {})}
        self.journal.record(
            e.Delegated(new_id("run"), agent, title, request, background, call, labels)
        )

    def offer(
        self, question: str, options: Sequence[str], formats: Sequence[e.Format | None] = ()
    ) -> None:
        """From a tool: show a choice card, whose answer is the call's result."""
        assert self.calling
        typed = tuple(formats) if any(formats) else ()
        self.journal.record(
            e.Asked(new_id("card"), "choice", question, tuple(options), self.calling.id, typed)
        )


def seconds_since(began: float) -> float:
    return round(time.monotonic() - began, 3)
