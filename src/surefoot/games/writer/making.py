"""What the user is told of how a game came about: in its folder, and in the run's result."""

import hashlib
from pathlib import Path

from pydantic_core import to_json

from surefoot.games.files import read, write
from surefoot.games.host import PAGE
from surefoot.games.json_files import as_json
from surefoot.games.kits import Kit
from surefoot.games.sources import MAKING, TRACE
from surefoot.games.spec import SPEC
from surefoot.games.verdict import VERDICT, LineStatus, Verdict
from surefoot.games.writer.notes import Round, Specified
from surefoot.kernel import events as e
from surefoot.kernel.run import Run


def leave_records(run: Run, game: Path) -> None:
    """Also offers the game as the run's artifact."""
    events = run.state.events
    making = {
        "brief": run.state.requests[0].text,
        "run": run.id,
        "model": run.model.name,
        "rounds": len({round.version for round in Round.among(events)}),
        "turns": sum(isinstance(event, e.Replied) for event in events),
        **vars(e.usage_of(events)),
    }
    write(game, MAKING, as_json(making))
    write(game, TRACE, b"".join(to_json(event) + b"\n" for event in events))
    for path in (path for path in (SPEC, PAGE, VERDICT) if (game / path).is_file()):
        _offer(run, path, read(game, path))


def offer_published(run: Run, files: dict[str, bytes]) -> None:
    """Makes artifacts of those that the writer wrote."""
    for path in dict.fromkeys(x.path for x in run.state.written if x.in_draft and x.path in files):
        _offer(run, path, files[path])


def _offer(run: Run, path: str, content: bytes) -> None:
    if (wrote := e.Wrote(path, hashlib.sha256(content).hexdigest())) not in run.state.artifacts:
        run.journal.record(wrote)


def warn_of(run: Run, verdict: Verdict, kit: Kit | None) -> None:
    """What "it passes" does not say of this version."""
    if not verdict.passed:
        return
    dropped = [says for note in Specified.among(run.state.events) for says in note.dropped]
    lists = {
        "The game leaves out these lines of its spec": lines_with(verdict, "failed"),
        "These lines of the spec could not be checked": lines_with(verdict, "not_checkable"),
        "These lines of the spec were dropped or changed": dropped,
    }
    warnings = [f"The game is the {kit.name} kit, with its settings filled in."] if kit else []
    warnings += [f"{what}: {quoted(lines)}" for what, lines in lists.items() if lines]
    if warnings or "game" in run.state.warnings:
        run.warn(*warnings, subject="game")


def lines_with(verdict: Verdict, status: LineStatus) -> list[str]:
    return [line.says for line in verdict.spec if line.status == status]


def quoted(lines: list[str]) -> str:
    return ", ".join(f"“{line}”" for line in lines)
