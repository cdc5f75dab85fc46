"""What happens to each message before the writer sees it: the draft and the spec are made."""

import asyncio

from surefoot.games.sources import code_version, scaffold, sources
from surefoot.games.spec import SpecFile
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.kit_games import takes_kit
from surefoot.games.writer.notes import Before
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.request import GameRequest
from surefoot.games.writer.rounds import note_game, write_spec
from surefoot.games.writer.specifying import amend, described, present_spec, record_spec, specify
from surefoot.kernel.events import Halted, Requested
from surefoot.kernel.run import Run


async def prepare_draft(run: Run) -> None:
    """A change begins from the game. One that does not pass goes on from the draft that is left."""
    draft = Draft.of(run)
    if not (draft.game / "game.json").exists():
        asked = [x.text for x in run.state.earlier if isinstance(x, Requested)]
        brief = "\n".join([*asked, run.state.requests[0].text])
        await asyncio.to_thread(draft.start_game, GameRequest.of(run.state.started).origin, brief)
    await asyncio.to_thread(draft.install_host)
    version = code_version(await asyncio.to_thread(sources, draft.game))
    if version != code_version(scaffold()) and (await note_game(run, draft.game)).passed:
        await asyncio.to_thread(draft.restart)
    await asyncio.to_thread(draft.take_hand_edits)


async def take_message(run: Run, request: Requested) -> None:
    draft = Draft.of(run)
    Before(code_version=code_version(await asyncio.to_thread(sources, draft.game))).record(run)
    await asyncio.to_thread(draft.begin_change)
    if run.has_small_window and takes_kit(draft):
        reason = f"A model with a window of {run.window:,} tokens only fills in a kit."
        run.journal.record(Halted("window", reason))
        return
    spec = await _fit_spec(run, draft, request.text)
    if task := _task(run, draft, spec, is_first=request is run.state.requests[0]):
        run.tell(task)


def _task(run: Run, draft: Draft, spec: SpecFile | None, *, is_first: bool) -> str:
    needed = {rule.check for rule in spec.rules} if spec else set[str]()
    needed.update(GameRequest.of(run.state.started).require)
    return prompt(
        "task",
        is_first=is_first,
        brief=draft.brief,
        is_scaffold=code_version(sources(draft.folder)) == code_version(scaffold()),
        lines=described(spec) if spec else [],
        left_out=spec.left_out if spec else [],
        required=[gate for gate in ("couplings", "economy") if gate in needed],
    )


async def _fit_spec(run: Run, draft: Draft, message: str) -> SpecFile | None:
    """A game that was made without one gets none: a change does not say what the game is."""
    if present := present_spec(run, draft.game):
        spec = await amend(run, present, message) if message else present
    elif draft.brief is not None:
        spec = await specify(run, "\n".join(dict.fromkeys([draft.brief, message])))
    else:
        return None
    # The user may have edited the spec while the model was answering.
    if present_spec(run, draft.game) != present:
        return await _fit_spec(run, draft, message)
    if draft.brief is not None:  # No version has a claim to the old one yet.
        write_spec(draft.game, spec)
    write_spec(draft.folder, spec)
    record_spec(run, draft.game, spec, present)
    return spec
