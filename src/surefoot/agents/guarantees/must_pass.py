"""The commands that must pass: an agent's own, and those given to its conversation."""

import asyncio
import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from surefoot.agents.prompts import prompt
from surefoot.checks import notes
from surefoot.checks.baseline import Baseline, CannotStart, record
from surefoot.checks.notes import CheckNote
from surefoot.checks.running import Shell
from surefoot.checks.verdict import Verdict, judge
from surefoot.kernel import events as e
from surefoot.kernel import permission
from surefoot.kernel.errors import SurefootError
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.limits import seconds_left
from surefoot.kernel.model import Progress
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip
from surefoot.tools import sandbox
from surefoot.tools.command import CommandResult, run_command

SECONDS = 600
REMINDERS = 3

_UNREACHABLE = re.compile(
    r"network|connect|resol|getaddr|dns|offline|download|网络|连接", re.IGNORECASE
)


@dataclass(frozen=True)
class Check:
    command: str
    """Empty if there are only files to protect."""
    protect: tuple[str, ...] = ()
    network: bool = False


class MustPass(Guarantee):
    def __init__(self, checks: Sequence[Check] = ()) -> None:
        self._own = checks

    async def receive(self, run: Run, event: e.Input) -> None:
        if (checks := self._checks(run)) and _may_run(run, checks):
            await _Checking(run).record_baselines(checks)

    async def check(self, run: Run) -> Unmet | None:
        if not (checks := self._checks(run)) or not _may_run(run, checks):
            return None  # While its card is open, the run cannot end.
        checking = _Checking(run)
        await checking.record_baselines(checks)
        for check in checks:
            if (verdict := await checking.judge(check)).failure:
                reason = _reminder(run, check, verdict)
                return Unmet(reason, reminders=REMINDERS, subject=check.command)
        return None

    async def fail(self, run: Run) -> None:
        checking = _Checking(run)
        for check in self._checks(run):
            if check.protect:
                await checking.put_back(check)

    def _checks(self, run: Run) -> list[Check]:
        state = run.state
        earlier = [event for event in state.earlier if isinstance(event, e.Requested)]
        requests = [*earlier, *state.requests]
        protect = tuple(glob for request in requests for glob in request.protect)
        network = any(request.check_network for request in requests)
        # One that could not start is not kept, or a typing mistake would end the conversation.
        started = {note.command: note.baseline for note in notes.read(state.earlier)}
        kept = [x for request in earlier for x in request.must_pass if started.get(x, True)]
        checks = {check.command: check for check in self._own}
        for command in [*kept, *(x for request in state.requests for x in request.must_pass)]:
            checks.setdefault(command, Check(command))
        if protect and not checks:
            return [Check("", protect)]
        return [
            Check(c.command, c.protect + protect, c.network or network) for c in checks.values()
        ]


def _may_run(run: Run, checks: Sequence[Check]) -> bool:
    commands = "\n".join(check.command for check in checks)
    if not commands or not sandbox.needs_consent():
        return True
    question = f"{run.agent.name} wants to run its checks, and so what the model writes: {commands}"
    granted = permission.granted(run, commands, f"{sandbox.caveat()}\n{question}")
    if granted is False:
        raise SurefootError("The user refused to run the checks with no sandbox.")
    return bool(granted)


class _Checking:
    """One round of a run's checks, which share the time that it has left."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._notes = {note.command: note for note in notes.read(run.state.events)}
        left = seconds_left(run.state, run.agent)
        self._deadline = math.inf if left is None else time.monotonic() + left

    async def record_baselines(self, checks: Sequence[Check]) -> None:
        for check in checks:
            note = self._notes.get(check.command)
            if not note or note.protect != [*check.protect]:
                baseline = await self._baseline(check, note)
                note = await notes.write_baseline(self._run, check.command, baseline, check.protect)
                self._notes[check.command] = note

    async def judge(self, check: Check) -> Verdict:
        run, note = self._run, self._notes[check.command]
        baseline = await notes.baseline_of(run, note)
        verdict = await judge(baseline, run.workspace, check.protect, self._shell(check))
        await notes.write_verdict(run, note, verdict)
        return verdict

    async def put_back(self, check: Check) -> None:
        run, note = self._run, self._notes.get(check.command)
        if note and note.baseline:
            verdict = await judge(
                await notes.baseline_of(run, note), run.workspace, check.protect, None
            )
            if verdict.failure:
                await notes.write_verdict(run, note, verdict)

    async def _baseline(self, check: Check, of_this_run: CheckNote | None) -> Baseline:
        run = self._run
        earlier = {note.command: note for note in notes.read(run.state.earlier)}.get(check.command)
        unmet = earlier if earlier and earlier.baseline and not earlier.passed else None
        if note := of_this_run or unmet:
            left = None if of_this_run else await notes.left_by(run, note)
            baseline = await notes.baseline_of(run, note)
            return await asyncio.to_thread(baseline.continued, run.workspace, check.protect, left)
        try:
            # A test that never ends may be what the model is here to fix.
            return await record(
                check.command, run.workspace, check.protect, self._shell(check, 0.5)
            )
        except CannotStart:
            notes.write(run, CheckNote(check.command, f"`{check.command}` cannot start."))
            raise

    def _shell(self, check: Check, share: float = 1) -> Shell | None:
        async def shell(first: str, folder: Path) -> CommandResult:
            if (seconds := min(SECONDS, (self._deadline - time.monotonic()) * share)) <= 0:
                return CommandResult(None, "")
            self._run.listen(Progress(f"Running {check.command}"))
            command = f"{first}; {check.command}"
            return await run_command(
                self._run, command, seconds, network=check.network, writable=[folder]
            )

        return shell if check.command else None


def _reminder(run: Run, check: Check, verdict: Verdict) -> str:
    ran = verdict.ran
    # Test runners say what matters last.
    tail = ran and clip(ran.output[::-1], min(run.window // 8, 2000))[::-1]
    confined = not check.network and not sandbox.unavailable()
    offline = ran and ran.code and confined and _UNREACHABLE.search(ran.output)
    return prompt(
        "must_pass", command=check.command, failure=verdict.failure, output=tail, offline=offline
    )
