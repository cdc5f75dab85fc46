"""The ladder's "do" rung: the model only fills in a kit's form, and the kit is the game."""

import asyncio
import inspect
from contextlib import suppress
from typing import Any, Literal

from pydantic import create_model

from surefoot.games.kits import KITS, Kit
from surefoot.games.sources import sources
from surefoot.games.spec import SpecFile
from surefoot.games.verdict import Verdict, none_failed
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.forms import NotFilled, fill, schema_of
from surefoot.games.writer.kit_games import put_kit, unedited_kit
from surefoot.games.writer.kit_questions import changed_kit, new_kit, spec_of
from surefoot.games.writer.making import lines_with, quoted
from surefoot.games.writer.notes import StandIn
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.rounds import EditedByHand, check_draft, check_version, leave_out
from surefoot.games.writer.specifying import present_spec, record_spec
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.run import Run
from surefoot.text.language import is_chinese

NO_KIT = "none"
_EDITED = "The game was edited by hand meanwhile. Send the message again."


class _Unfit(SurefootError):
    """No kit is the game that was asked for."""


def is_near_enough(verdict: Verdict) -> bool:
    """Whether a kit may stand in: it works, and shows more than half of the checkable lines."""
    works = none_failed(gate for gate in verdict.gates if gate.name != "spec")
    shown, failed = lines_with(verdict, "shown"), lines_with(verdict, "failed")
    return works and (not failed or len(shown) > len(failed))


async def stand_in(run: Run) -> StandIn:
    try:
        run.say(await _make_game(run))
    except (NotFilled, _Unfit) as refusal:
        return StandIn(refusal=str(refusal))
    return StandIn()


def kit_summaries() -> dict[str, str]:
    return {name: " ".join((inspect.getdoc(kit) or "").split()) for name, kit in KITS.items()}


async def _make_game(run: Run) -> str:
    """Returns the run's answer."""
    draft = Draft.of(run)
    spec = present_spec(run, draft.game)
    said = [draft.brief, *(request.text for request in run.state.requests)]
    words = "\n".join(dict.fromkeys(filter(None, said)))
    present = unedited_kit(draft.game) if draft.brief is None else None
    if run.has_small_window:
        kit = await _by_small_questions(run, words, present, spec)
    else:
        kit = await (_refill(run, present) if present else _choose_and_fill(run, words, spec))
    if present and unedited_kit(draft.game) != present:
        raise _Unfit(_EDITED)

    await asyncio.to_thread(draft.take_hand_edits)
    own = await asyncio.to_thread(sources, draft.folder)
    set_aside = await asyncio.to_thread(put_kit, run, kit)
    try:
        verdict = await _accept(run, kit)
    except _Unfit:
        await asyncio.to_thread(draft.put_back, own)
        raise
    with suppress(EditedByHand):
        if (await check_version(run)).passed:
            return _answer(words, kit, present, verdict, set_aside)
    raise _Unfit(_EDITED)


async def _accept(run: Run, kit: Kit) -> Verdict:
    """Checks the kit in the draft. If it is near enough, the spec leaves out what it fails."""
    game = Draft.of(run).game
    spec = present = present_spec(run, game)
    _, verdict = await check_draft(run, spec)
    # A change may not waive the lines that it was asked for. A small model's message adds none.
    may_waive = Draft.of(run).brief is not None or run.has_small_window
    if spec and is_near_enough(verdict) and (may_waive or verdict.passed):
        spec = spec.model_copy(update={"left_out": lines_with(verdict, "failed")})
        verdict = await leave_out(run, spec, verdict)
    if not (verdict.passed and is_near_enough(verdict)):
        raise _Unfit(prompt("kit_unfit", kit=kit.name, verdict=verdict))
    if spec and spec != present == present_spec(run, game):
        record_spec(run, game, spec)
    return verdict


def _answer(
    words: str, kit: Kit, present: Kit | None, verdict: Verdict, set_aside: str | None
) -> str:
    return prompt(
        "stood_in",
        chinese=is_chinese(words),
        kit=kit,
        changes=_changes(present, kit) if present else {},
        left_out=quoted(lines_with(verdict, "failed")),
        set_aside=set_aside,
    )


async def _by_small_questions(
    run: Run, words: str, present: Kit | None, before: SpecFile | None
) -> Kit:
    """Such a model cannot write a sound spec, so the kit states one. Another's spec stays."""
    game = Draft.of(run).game
    kit = await (changed_kit(run, present, words) if present else new_kit(run, words))
    if not before:
        record_spec(run, game, spec_of(kit, words))
    elif present and all(getattr(before, x) == its for x, its in present.spec() if x != "rules"):
        record_spec(run, game, spec_of(kit, words, (present, before)))
    return kit


async def _choose_and_fill(run: Run, brief: str, spec: SpecFile | None) -> Kit:
    names: Any = Literal[(*KITS, NO_KIT)]  # pyright: ignore[reportInvalidTypeForm]
    choice = create_model("Choice", __doc__="Choose a kit.", kit=(names, ...))
    question = prompt("choose_kit", brief=brief, kits=kit_summaries())
    name = dict(await fill(run, "choose_kit", choice, question))["kit"]
    if name == NO_KIT:
        raise _Unfit(f"The model found that no kit ({', '.join(KITS)}) is such a game.")
    form, language = KITS[name], "zh" if is_chinese(brief) else "en"
    question = prompt("fill_kit", brief=brief, spec=spec, fields=schema_of(form)["properties"])
    return await fill(run, name, form, question, defaults={"language": language})


async def _refill(run: Run, present: Kit) -> Kit:
    def require_change(kit: Kit) -> None:
        if kit == present:
            raise BadInput("No setting differs from its present value.")

    form, message = type(present), "\n".join(request.text for request in run.state.requests)
    fields = schema_of(form)["properties"]
    question = prompt("refill_kit", message=message, now=present.model_dump_json(), fields=fields)
    defaults = present.model_dump(mode="json")
    return await fill(run, form.name, form, question, defaults=defaults, validate=require_change)


def _changes(before: Kit, after: Kit) -> dict[str, tuple[object, object]]:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    return {field: (old[field], new[field]) for field in new if new[field] != old[field]}
