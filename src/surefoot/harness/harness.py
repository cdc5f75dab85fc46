"""What Python users hold."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import asdict
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self, TypeVar, overload

from pydantic import TypeAdapter

from surefoot.agents import squad
from surefoot.agents.output_types import LABEL as OUTPUT
from surefoot.agents.registry import MAIN
from surefoot.attachments.attach import attach
from surefoot.attachments.upload import upload_of
from surefoot.conversations.log_json import flattened
from surefoot.conversations.messages import Message
from surefoot.conversations.result import Result, TypedResult, typed
from surefoot.engine.periodic import periodic
from surefoot.engine.takeover import ADOPT_SECONDS
from surefoot.harness.core import Core, open_core
from surefoot.harness.setup import Setup
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput, Stale, SurefootError
from surefoot.kernel.events import YES, Asked, Attachment
from surefoot.kernel.model import Model
from surefoot.store import records
from surefoot.store.records import Entry
from surefoot.store.transaction import UNFINISHED
from surefoot.text.decoding import encodable
from surefoot.text.validation import validated

T = TypeVar("T")
FilePath = str | PathLike[str]

_logger = logging.getLogger("surefoot")


class Harness:
    """Runs agents, durably. Use it with `async with`.

    An argument left as None comes from its `SUREFOOT_*` variable. While it is open, it resumes the
    unfinished runs of `agents`, and closing it leaves what is unfinished to be resumed.
    """

    def __init__(
        self,
        *,
        home: FilePath | None = None,
        agents: Sequence[Agent] = (),
        model: str | Model | None = None,
        light_model: str | Model | None = None,
        base_url: str | None = None,
        api_key: str | None = None,
        fallback_model: str | Model | None = None,
        fallback_base_url: str | None = None,
        fallback_api_key: str | None = None,
        database_url: str | None = None,
    ) -> None:
        self._setup = Setup(
            home=home,
            agents=agents,
            model=model,
            light_model=light_model,
            base_url=base_url,
            api_key=api_key,
            fallback_model=fallback_model,
            fallback_base_url=fallback_base_url,
            fallback_api_key=fallback_api_key,
            database_url=database_url,
        )
        self._stack = AsyncExitStack()
        self._opened: Core | None = None

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self._opened = await stack.enter_async_context(open_core(self._setup))
            if names := [agent.name for agent in self._setup.agents]:
                takeover = self._opened.worker.takeover
                await takeover.adopt(agents=names)
                stack.callback(periodic(takeover.adopt_python_runs, ADOPT_SECONDS).cancel)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._opened = None
        await self._stack.aclose()

    @overload
    async def run(
        self,
        text: str = "",
        *,
        attachments: Sequence[FilePath] = (),
        template: FilePath | Sequence[FilePath] | None = None,
        format: str | Sequence[str] | None = None,
        agent: str | None = None,
        conversation: str | None = None,
        workspace: FilePath | None = None,
        must_pass: Sequence[str] = (),
        protect: str | Sequence[str] = (),
        check_network: bool = False,
        max_turns: int | None = None,
        choose: str | int | None = None,
        yes: bool = False,
        output: None = None,
    ) -> Result: ...
    @overload
    async def run(
        self,
        text: str = "",
        *,
        attachments: Sequence[FilePath] = (),
        template: FilePath | Sequence[FilePath] | None = None,
        format: str | Sequence[str] | None = None,
        agent: str | None = None,
        conversation: str | None = None,
        workspace: FilePath | None = None,
        must_pass: Sequence[str] = (),
        protect: str | Sequence[str] = (),
        check_network: bool = False,
        max_turns: int | None = None,
        choose: str | int | None = None,
        yes: bool = False,
        output: type[T],
    ) -> TypedResult[T]: ...
    async def run(
        self,
        text: str = "",
        *,
        attachments: Sequence[FilePath] = (),
        template: FilePath | Sequence[FilePath] | None = None,
        format: str | Sequence[str] | None = None,
        agent: str | None = None,
        conversation: str | None = None,
        workspace: FilePath | None = None,
        must_pass: Sequence[str] = (),
        protect: str | Sequence[str] = (),
        check_network: bool = False,
        max_turns: int | None = None,
        choose: str | int | None = None,
        yes: bool = False,
        output: type[Any] | None = None,
    ) -> Result:
        """Send a message, and return once no run of the conversation can advance.

        With `output`, the run may not complete until its answer is JSON of that type.
        """
        conversation = await self.send(
            text,
            attachments=attachments,
            template=template,
            format=format,
            agent=agent,
            conversation=conversation,
            workspace=workspace,
            must_pass=must_pass,
            protect=protect,
            check_network=check_network,
            max_turns=max_turns,
            output=output,
        )
        return await self._finish(conversation, choose, yes, self._adapter(output))

    async def send(
        self,
        text: str = "",
        *,
        attachments: Sequence[FilePath] = (),
        template: FilePath | Sequence[FilePath] | None = None,
        format: str | Sequence[str] | None = None,
        agent: str | None = None,
        conversation: str | None = None,
        workspace: FilePath | None = None,
        must_pass: Sequence[str] = (),
        protect: str | Sequence[str] = (),
        check_network: bool = False,
        max_turns: int | None = None,
        output: type[Any] | None = None,
    ) -> str:
        """Store a message and return its conversation's id, without waiting for the work."""
        if isinstance(attachments, str | PathLike):
            raise BadInput("attachments takes a list of paths.")
        templates = [template] if isinstance(template, str | PathLike) else template or ()
        fields = {
            "text": encodable(text),
            "attachments": await asyncio.gather(*map(self._attach, attachments)),
            "templates": [(await self._upload(path)).id for path in templates],
            "formats": [format] if isinstance(format, str) else format or (),
            "agent": agent or (None if conversation else self._default_agent()),
            "workspace": None if workspace is None else fspath(workspace),
            "must_pass": must_pass,
            "protect": [protect] if isinstance(protect, str) else protect,
            "check_network": check_network,
            "max_turns": max_turns,
        }
        message = validated(Message, fields, "The message")
        labels = (
            {} if output is None else {OUTPUT: self._core.runs.builder.output_types.label(output)}
        )
        if labels and conversation:
            await self._check_output(conversation, labels[OUTPUT])
        receipt = await self._core.conversations.send(conversation, message, labels, Path.cwd())
        return receipt.conversation

    @overload
    async def resume(
        self,
        id: str | None = None,
        *,
        choose: str | int | None = None,
        yes: bool = False,
        output: None = None,
    ) -> Result: ...
    @overload
    async def resume(
        self,
        id: str | None = None,
        *,
        choose: str | int | None = None,
        yes: bool = False,
        output: type[T],
    ) -> TypedResult[T]: ...
    async def resume(
        self,
        id: str | None = None,
        *,
        choose: str | int | None = None,
        yes: bool = False,
        output: type[Any] | None = None,
    ) -> Result:
        """Carry on as `run` would, by default with this folder's newest unfinished conversation."""
        adapter = self._adapter(output)
        receipt = await self._core.conversations.resume(id, Path.cwd())
        return await self._finish(receipt.conversation, choose, yes, adapter)

    async def answer(self, conversation: str, card: str, answer: str | int) -> None:
        """Answer one card: with an option's number or text or, for a choice, any words."""
        await self._core.conversations.answer(conversation, card, str(answer))

    async def cancel(self, id: str) -> None:
        """Stop a conversation, or one run, with its children and their commands."""
        await self._core.conversations.cancel(id)

    async def log(self, id: str) -> list[dict[str, Any]]:
        """A conversation's or a run's events, as `surefoot log -o json` prints them."""
        return [flattened(asdict(entry)) for entry in await self._core.conversations.log(id)]

    async def fork(
        self, id: str, *, at: int | None = None, workspace: FilePath | None = None
    ) -> str:
        """Copy a conversation up to the event at position `at`, and return the copy's id."""
        folder = None if workspace is None else fspath(workspace)
        return (await self._core.conversations.fork(id, at, folder)).conversation

    async def squad(
        self,
        steps: Sequence[squad.StepLike | Sequence[squad.StepLike]],
        *,
        parallel: bool = False,
        workspace: FilePath | None = None,
        yes: bool = False,
    ) -> Result:
        """Run steps in order, each told what the earlier ones reported, or all side by side.

        A step is a task, or a mapping of `task`, `profile` and `hint`. A list in a step's place
        runs side by side.
        """
        stages = squad.plan(steps, parallel=parallel)
        for stage in stages:
            for step in stage:
                self._core.agents.get(step.profile)
        message = Message(
            text=squad.encode(stages),
            agent=squad.LABEL,
            workspace=None if workspace is None else fspath(workspace),
        )
        receipt = await self._core.conversations.send(
            None, message, {squad.LABEL: "yes"}, Path.cwd()
        )
        return await self._finish(receipt.conversation, None, yes)

    @property
    def _core(self) -> Core:
        if self._opened is None:
            raise SurefootError("The harness is not open. Use `async with Harness() as harness`.")
        return self._opened

    def _default_agent(self) -> str:
        """Never the built-in one in place of a program's own: it would get the current folder."""
        names = [agent.name for agent in self._setup.agents]
        if not names or MAIN in names:
            return MAIN
        if len(names) > 1:
            raise BadInput(
                f"This harness has several agents: {', '.join(names)}. Name one with agent=, "
                f"or pass agent={MAIN!r} for the built-in one, which can change files."
            )
        return names[0]

    async def _upload(self, path: FilePath) -> Attachment:
        return await attach(self._core.blobs, *await asyncio.to_thread(upload_of, Path(path)))

    async def _attach(self, path: FilePath) -> str:
        attachment = await self._upload(path)
        for file in attachment.members or [attachment]:
            if file.problem:
                _logger.warning("%s", file.problem)
        return attachment.id

    def _adapter(self, output: type[T] | None) -> TypeAdapter[T] | None:
        outputs = self._core.runs.builder.output_types
        return None if output is None else outputs.adapter(outputs.label(output))

    async def _check_output(self, conversation: str, label: str) -> None:
        """A message to a run at work joins it, and cannot change what that run must answer."""
        runs = (await self._core.conversations.result(conversation)).runs
        top = [run for run in runs if run.parent is None][-1]
        if top.status in UNFINISHED:
            started = await self._core.database.read(lambda sql: records.started(sql, top.id))
            if started.labels.get(OUTPUT) != label:
                raise BadInput(
                    f"{conversation} is still at work, and not towards this output type. "
                    "Let it finish first."
                )

    async def _finish(
        self,
        conversation: str,
        choose: str | int | None,
        yes: bool,
        adapter: TypeAdapter[Any] | None = None,
    ) -> Result:
        result = await self._settle(conversation, choose, yes)
        return typed(result, adapter) if adapter else result

    async def _settle(self, conversation: str, choose: str | int | None, yes: bool) -> Result:
        conversations = self._core.conversations
        answers = {"choice": choose, "approval": YES if yes else None}

        async def answer_cards() -> bool:
            cards = (await conversations.result(conversation)).cards
            due = [c for c in cards if c.status == "waiting" and answers.get(c.kind) is not None]
            for card in due:
                with suppress(Stale):
                    await self.answer(conversation, card.id, str(answers[card.kind]))
            return bool(due)

        if choose is None and not yes:
            await self._core.worker.takeover.settle(conversation)
            return await conversations.result(conversation)
        while True:
            after = (await conversations.resume(conversation)).after
            await answer_cards()
            async with aclosing(
                conversations.watch(conversation, after, until_settled=True)
            ) as log:
                async for entry in log:
                    if isinstance(entry, Entry) and isinstance(entry.event, Asked):
                        await answer_cards()
            result = await conversations.result(conversation)
            if result.status != "running" and not await answer_cards():
                return result
