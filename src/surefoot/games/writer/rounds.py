"""Checking the draft, and giving the game each version that is its best so far."""

import asyncio
from contextlib import suppress
from pathlib import Path

from surefoot.games.check import check
from surefoot.games.files import write
from surefoot.games.json_files import as_json, read_model
from surefoot.games.sources import code_version, sources, version_of
from surefoot.games.spec import SPEC, SpecFile
from surefoot.games.spec_lines import spec_gate
from surefoot.games.verdict import VERDICT, Verdict, none_failed
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.kit_games import unedited_kit
from surefoot.games.writer.making import leave_records, offer_published, warn_of
from surefoot.games.writer.notes import Before, Round, Specified
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.request import GameRequest
from surefoot.games.writer.specifying import present_spec, record_spec
from surefoot.kernel.errors import BadInput, ToolError
from surefoot.kernel.run import Run


class EditedByHand(ToolError):
    """The user's edit took the place of one of the writer's."""


async def check_version(run: Run) -> Verdict:
    """Of the draft, with the user's edits in it."""
    draft = Draft.of(run)
    while True:
        spec = present_spec(run, draft.game)
        if spec and spec != getattr(Specified.last(run.state.events), "spec", None):
            record_spec(run, draft.game, spec)
        if clashes := set(await asyncio.to_thread(draft.take_hand_edits)) - {SPEC}:
            raise EditedByHand(prompt("edited_by_hand", paths=sorted(clashes)))
        files, verdict = await check_draft(run, spec)
        if not _is_best(run, draft, files, verdict):
            break
        if await asyncio.to_thread(draft.publish, files, verdict):
            offer_published(run, files)
            warn_of(run, verdict, unedited_kit(draft.game))
            break
    leave_records(run, draft.game)
    return verdict


async def check_draft(run: Run, spec: SpecFile | None) -> tuple[dict[str, bytes], Verdict]:
    """Returns the files and their verdict. Those of the last round are not played again."""
    files = await asyncio.to_thread(_draft_with, run, spec)
    latest = Round.last(run.state.events)
    if not latest or latest.version != version_of(files):
        latest = _record_round(run, version_of(files), await check(run.workspace))
    return files, latest.verdict


async def leave_out(run: Run, spec: SpecFile, verdict: Verdict) -> Verdict:
    """The draft's verdict again, under a spec that differs only in `left_out`. No play does."""
    gates = {gate.name: gate for gate in verdict.gates}
    gates["spec"] = spec_gate(spec, verdict.spec, gates)
    version = version_of(await asyncio.to_thread(_draft_with, run, spec))
    passed = none_failed(gates.values())
    judged = {"passed": passed, "gates": [*gates.values()], "version": version}
    return _record_round(run, version, verdict.model_copy(update=judged)).verdict


async def check_game(run: Run, game: Path) -> Verdict:
    """Of the game itself. It is played only if its verdict does not speak for its files."""
    verdict = _verdict_in(game)
    version = version_of(await asyncio.to_thread(sources, game))
    return verdict if verdict and verdict.version == version else await check(game)


async def note_game(run: Run, game: Path) -> Verdict:
    """Makes the game as it stands the run's first round."""
    verdict = await check_game(run, game)
    _record_round(run, verdict.version or "", verdict)
    leave_records(run, game)
    return verdict


def is_changed(run: Run, files: dict[str, bytes]) -> bool:
    """Whether the writer has changed the game about which the user last wrote."""
    if before := Before.last(run.state.events):
        # A game that failed may have needed no more than better plays.
        had_failed = any(not x.verdict.passed for x in Round.among(run.state.events)[:1])
        differs = before.code_version != code_version(files)
        return differs and (had_failed or Draft.of(run).has_change(files))
    # An earlier release made no such note, but began a fork with a round of its origin.
    is_fork = GameRequest.of(run.state.started).origin
    return not is_fork or Round.among(run.state.events)[0].version != version_of(files)


def write_spec(folder: Path, spec: SpecFile) -> None:
    write(folder, SPEC, as_json(spec.model_dump(exclude_defaults=True)))


def _draft_with(run: Run, spec: SpecFile | None) -> dict[str, bytes]:
    if spec:
        kit = unedited_kit(run.workspace)
        write_spec(run.workspace, spec.model_copy(update={"kit": kit and kit.name}))
    return sources(run.workspace)


def _record_round(run: Run, version: str, verdict: Verdict) -> Round:
    required = GameRequest.of(run.state.started).require
    (round := Round(version=version, verdict=verdict.requiring(required))).record(run)
    return round


def _is_best(run: Run, draft: Draft, files: dict[str, bytes], verdict: Verdict) -> bool:
    """Only a new game takes a version that fails. Of equals, it takes the latest."""
    if verdict.passed:
        return is_changed(run, files)
    kept = _verdict_in(draft.game)
    return draft.brief is not None and (not kept or _rank(verdict) >= _rank(kept))


def _rank(verdict: Verdict) -> tuple[bool, int]:
    return verdict.passed, sum(gate.status == "pass" for gate in verdict.gates)


def _verdict_in(game: Path) -> Verdict | None:
    with suppress(BadInput):
        return read_model(Verdict, game, VERDICT)
    return None
