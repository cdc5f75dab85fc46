"""How a brief becomes a spec, and how a later message changes it. The writer has no say."""

from pathlib import Path

from pydantic import BaseModel

from surefoot.games.spec import Control, Ending, Line, Rule, Spec, SpecFile, Thing, read_spec
from surefoot.games.writer.forms import NotFilled, fill
from surefoot.games.writer.notes import Specified
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.spec_guards import require_asked_for, require_checkable
from surefoot.kernel.errors import BadInput
from surefoot.kernel.run import Run
from surefoot.text.language import is_chinese
from surefoot.text.validation import validated

_LISTS = ("things", "controls", "rules")


class SpecChange(BaseModel, extra="forbid", use_attribute_docstrings=True):
    """Change a game's spec. Leave out what stays as it is."""

    drop: list[int] = []
    """The numbers of lines that no longer hold."""
    things: list[Thing] = []
    controls: list[Control] = []
    rules: list[Rule] = []
    win: Ending | None = None
    lose: Ending | None = None

    def applied_to(self, spec: SpecFile) -> SpecFile:
        """A thing takes the place of its namesake. A line that is added is not left out."""
        lines = [(part, line) for part, line in spec.lines() if part in _LISTS]
        if unknown := [number for number in self.drop if not 1 <= number <= len(lines)]:
            raise BadInput(f"drop: there is no line {unknown[0]}.")
        names = {thing.name.casefold() for thing in self.things}
        kept = [
            (part, line)
            for number, (part, line) in enumerate(lines, 1)
            if number not in self.drop
            and not (isinstance(line, Thing) and line.name.casefold() in names)
        ]
        added = [(part, line) for part in _LISTS for line in getattr(self, part)]
        endings = {"win": self.win or spec.win, "lose": self.lose or spec.lose}
        merged = {
            part: [line for its, line in _distinct(kept + added) if its == part] for part in _LISTS
        }
        changed = validated(SpecFile, merged | endings, "With that change")
        asked = [*(line for _, line in added), self.win, self.lose]
        stays = {line.says for _, line in changed.lines() if line not in asked}
        return changed.model_copy(update={"left_out": [x for x in spec.left_out if x in stays]})


async def specify(run: Run, brief: str) -> SpecFile:
    question = prompt("specify", brief=brief, chinese=is_chinese(brief))
    try:
        return SpecFile(**dict(await fill(run, "spec", Spec, question, validate=require_checkable)))
    except NotFilled as error:
        raise NotFilled(f"The brief could not be made into a spec. {error}") from None


async def amend(run: Run, spec: SpecFile, message: str) -> SpecFile:
    def validate(change: SpecChange) -> None:
        require_asked_for(spec, change.applied_to(spec), message)

    question = prompt("amend", lines=described(spec), message=message)
    try:
        change = await fill(run, "spec_change", SpecChange, question, validate=validate)
    except NotFilled as error:
        run.warn(f"The spec stays as it was: it could not be fitted to the message. {error}")
        return spec
    return change.applied_to(spec)


def described(spec: Spec) -> list[tuple[str, str]]:
    """Each line as JSON, with the field that holds it."""
    return [(part, line.model_dump_json(exclude_defaults=True)) for part, line in spec.lines()]


def present_spec(run: Run, game: Path) -> SpecFile | None:
    """The log's, unless the user has edited the game's since."""
    noted, found = Specified.last(run.state.events), _in_folder(game)
    if noted and found in (None, noted.in_folder):
        return noted.spec
    return found


def record_spec(run: Run, game: Path, spec: SpecFile, before: SpecFile | None = None) -> None:
    lines = [line for _, line in spec.lines()]
    dropped = [line.says for _, line in before.lines() if line not in lines] if before else []
    Specified(spec=spec, in_folder=_in_folder(game), dropped=dropped).record(run)


def _in_folder(game: Path) -> SpecFile | None:
    """Without `kit`, which follows from the files."""
    spec = read_spec(game)
    return spec and spec.model_copy(update={"kit": None})


def _distinct(items: list[tuple[str, Line]]) -> list[tuple[str, Line]]:
    return [item for at, item in enumerate(items) if item not in items[:at]]
