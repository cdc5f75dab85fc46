"""The calls that a guarantee's ladder needs, made against the user's own model."""

import asyncio
import io
import secrets
from collections.abc import Callable
from dataclasses import replace

from surefoot.kernel.errors import ModelError, SurefootError
from surefoot.kernel.model import Message, Model, Outcome, Prompt, Reply, Request, Retry, Signal
from surefoot.kernel.prompts import Prompts
from surefoot.kernel.prompts import prompt as kernel_prompt
from surefoot.kernel.tool import Tool, tool
from surefoot.models import open_model
from surefoot.models.choice import ModelChoice, Role
from surefoot.monitoring.check import Check, checked

CALL_SECONDS = 300
MAX_TOKENS = 4000
"""Room to think, but not to run on."""
COLOURS = ("red", "green", "blue", "yellow")

prompt = Prompts("surefoot.monitoring")


@tool
def locker_code(locker: int) -> None:
    """Look up the code of a locker."""


@tool
def write_note(text: str) -> None:
    """Write a short note about what has been done."""


async def ladder_checks(
    name: str, choice: ModelChoice, role: Role, progress: Callable[[str], object]
) -> list[Check]:
    spec = choice.spec(role)
    assert spec is None or isinstance(spec, str)
    try:
        model = await open_model(spec, **choice.credentials(role), listen=lambda signal: None)
    except SurefootError as error:
        return [Check(f"{name}:tool_call", "fail", str(error))]
    trial, checks = _Trial(model), list[Check]()
    try:
        for step in (
            trial.tool_call,
            trial.second_turn,
            trial.forced_call,
            trial.changed_tools,
            trial.picture,
        ):
            progress(label := f"{name}:{step.__name__}")
            otherwise = "warn" if step == trial.picture else "fail"
            checks.append(await checked(label, step(), otherwise=otherwise))
            if trial.timed_out:  # The rest would take as long.
                break
        return checks
    finally:
        await model.close()


class _Trial:
    """One conversation. Its answers cannot be guessed, so a model passes only by doing the step."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._code = str(100_000 + secrets.randbelow(900_000))
        self._history: list[Message] = [Prompt(prompt("ask", locker=7))]
        self._adjusted: list[str] = []
        self.timed_out = False

    async def tool_call(self) -> str:
        reply = await self._turn(locker_code, write_note)
        if not _calls(reply, locker_code):
            raise SurefootError(
                f"Asked to call a tool, it {_did(reply)}."
                + " If the server is your own, turn on its tool calling." * (not reply.cut_off)
            )
        return self._said("It calls a tool.")

    async def second_turn(self) -> str:
        if not any(isinstance(m, Outcome) and m.text == self._code for m in self._history):
            raise SurefootError("It made no call whose result it could be given.")
        if (reply := await self._turn(locker_code, write_note)).calls:  # It may take a note first.
            reply = await self._turn(locker_code, write_note)
        if self._code not in reply.text:
            raise SurefootError(f"Given a tool's result, it {_did(reply)}, and did not use it.")
        return self._said("It takes its own reply back, thinking and all, and uses the result.")

    async def forced_call(self) -> str:
        """First without the words that the ladder adds, which would hide a failure to force."""
        self._history.append(Prompt(prompt("thanks")))
        # Some servers let a model that sees no reason for the call talk on and on.
        reply = await self._turn(locker_code, write_note, force=write_note, limit=MAX_TOKENS // 8)
        if _calls(reply, write_note):
            return self._said("It calls a tool that is forced.")
        self._history.append(Prompt(kernel_prompt("force", reason="", tool=write_note.name)))
        reply = await self._turn(locker_code, write_note, force=write_note)
        if not _calls(reply, write_note):
            raise SurefootError(
                f"Forced and told to call a tool, it {_did(reply)}. "
                "A guarantee that cannot do its step itself may fail the run."
            )
        return self._said("Forcing alone brought no call, but it calls a tool when told to.")

    async def changed_tools(self) -> str:
        self._history.append(Prompt(prompt("thanks")))
        await self._turn(write_note)
        return self._said("It takes a history from before its tools changed.")

    async def picture(self) -> str:
        from PIL import Image

        for colour in secrets.SystemRandom().sample(COLOURS, 2):
            Image.new("RGB", (256, 256), colour).save(png := io.BytesIO(), "PNG")
            question = Prompt(prompt("picture"), colour)
            reply = await self._reply(Request("", [question], images={colour: png.getvalue()}))
            if [each for each in COLOURS if each in reply.text.lower()] != [colour]:
                raise SurefootError(
                    self._said("It does not see pictures. It still gets their text, by OCR.")
                )
        return self._said("It sees pictures.")

    async def _turn(
        self, *tools: Tool, force: Tool | None = None, limit: int = MAX_TOKENS
    ) -> Reply:
        specs = [each.spec for each in tools]
        request = Request(
            prompt("system"), tuple(self._history), specs, max_tokens=limit, declared=specs
        )
        if force:
            request = replace(request, tools=[force.spec], force=True)
        self._history.append(reply := await self._reply(request))
        if not (reply.calls or reply.text.strip() or force):  # A run would ask again too.
            self._history.append(Prompt(kernel_prompt("blank")))
            request = replace(request, messages=tuple(self._history))
            self._history.append(reply := await self._reply(request))
        for call in reply.calls:
            result = self._code if call.name == locker_code.name else "Done."
            self._history.append(Outcome(call, result))
        return reply

    async def _reply(self, request: Request) -> Reply:
        def listen(signal: Signal) -> None:
            if isinstance(signal, Retry) and not signal.seconds:
                self._adjusted.append(signal.reason)

        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await self._model.reply(request, listen)
        except TimeoutError:
            self.timed_out = True
            raise ModelError(f"It gave no answer in {CALL_SECONDS} s.") from None

    def _said(self, finding: str) -> str:
        """With what the server refused on the way."""
        refusals, self._adjusted = self._adjusted, []
        return " ".join([finding, *(f"It said: {each}." for each in refusals)])


def _calls(reply: Reply, wanted: Tool) -> bool:
    """With arguments that fit."""
    try:
        return any(
            call.name == wanted.name and wanted.parse(call.arguments) for call in reply.calls
        )
    except SurefootError:
        return False


def _did(reply: Reply) -> str:
    if reply.cut_off:
        return f"ran past {MAX_TOKENS:,} tokens, thinking included"
    if reply.calls:
        return f"called {reply.calls[0].name} with {reply.calls[0].arguments[:80]!r}"
    return f"said {reply.text.strip()[:80]!r}"
