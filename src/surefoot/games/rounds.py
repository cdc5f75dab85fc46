"""A round is one version of the game, checked. The log holds the verdict, and blobs the files."""

import asyncio
import hashlib
import json
import shutil
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from surefoot.games.check import check
from surefoot.games.files import read, write
from surefoot.games.host import PAGE, built_files
from surefoot.games.json_files import as_json
from surefoot.games.request import GameRequest
from surefoot.games.sources import BEST, MAKING, TRACE, replace_sources, sources
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.kernel import events as e
from surefoot.kernel.run import Run

_TOPIC = "game.round"
_WRITES = "game.writes"


class Round(BaseModel):
    version: str
    """A hash of `files`."""
    files: dict[str, str]
    """The blob of each source file. The store keeps only the blobs that a log names."""
    verdict: Verdict

    @property
    def rank(self) -> tuple[bool, int]:
        return self.verdict.passed, sum(gate.status == "pass" for gate in self.verdict.gates)


def rounds(run: Run) -> list[Round]:
    return [Round.model_validate(data) for data in _notes(run, _TOPIC)]


def note_write(run: Run, path: str) -> None:
    """Going back to an earlier version changes only such files, never one of the user's."""
    if path not in _written(run):
        run.journal.record(e.Noted(_WRITES, {"path": path}))


def _written(run: Run) -> set[str]:
    return {data["path"] for data in _notes(run, _WRITES)}


def _notes(run: Run, topic: str) -> list[dict[str, Any]]:
    return [x.data for x in run.state.events if isinstance(x, e.Noted) and x.topic == topic]


async def check_version(run: Run) -> Round:
    """Checks the files as they are now, unless the last round did."""
    files = await asyncio.to_thread(sources, run.workspace)
    listing = {path: await run.blobs.put(content) for path, content in files.items()}
    version = hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    latest = next(reversed(rounds(run)), None)
    if not latest or latest.version != version:
        verdict = (await check(run.workspace)).requiring(GameRequest.of(run.state.started).require)
        latest = Round(version=version, files=listing, verdict=verdict)
        run.journal.record(e.Noted(_TOPIC, latest.model_dump()))
    if latest.verdict.passed or _best(run).version == version:
        shutil.rmtree(run.workspace / BEST, ignore_errors=True)
    publish(run, latest.verdict)
    return latest


async def restore_best(run: Run) -> Round:
    """It is checked again, so that the screenshots are its own."""
    files = await _files(run, _best(run))
    await asyncio.to_thread(replace_sources, run.workspace, files, _written(run))
    return await check_version(run)


async def set_best_aside(run: Run) -> None:
    """Before the game changes: a cancel, a provider's error or a crash leaves no time for it."""
    if not rounds(run) or (run.workspace / BEST / VERDICT).exists():
        return
    best = _best(run)
    files = await _files(run, best) | built_files("host")
    # The verdict comes last, and so marks a whole copy.
    for path, content in (*files.items(), (VERDICT, as_json(best.verdict.model_dump()))):
        await asyncio.to_thread(write, run.workspace, f"{BEST}/{path}", content)


def _best(run: Run) -> Round:
    """Of equals, the latest."""
    return max(reversed(rounds(run)), key=lambda round: round.rank)


async def _files(run: Run, round: Round) -> dict[str, bytes]:
    return {path: await run.blobs.get(blob) for path, blob in round.files.items()}


def publish(run: Run, verdict: Verdict) -> None:
    """Leaves the verdict and how it came about, and offers the game as the run's artifact."""
    events = run.state.events
    making = {
        "brief": run.state.requests[0].text,
        "run": run.id,
        "model": run.model.name,
        "rounds": len({round.version for round in rounds(run)}),
        "turns": sum(isinstance(event, e.Replied) for event in events),
        **vars(e.usage_of(events)),
    }
    write(run.workspace, VERDICT, as_json(verdict.model_dump()))
    write(run.workspace, MAKING, as_json(making))
    write(run.workspace, TRACE, b"".join(to_json(event) + b"\n" for event in events))
    for path in (PAGE, VERDICT):
        wrote = e.Wrote(path, hashlib.sha256(read(run.workspace, path)).hexdigest())
        if wrote not in run.state.artifacts:
            run.journal.record(wrote)
