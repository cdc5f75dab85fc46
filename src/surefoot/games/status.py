"""What the verdict in a game's folder says of the files that are there now."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from surefoot.games.files import read, require_folder
from surefoot.games.sources import sources, version_of
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.kernel.errors import BadInput

Outcome = Literal["passed", "failed", "changed", "unversioned", "unchecked"]


class GameStatus(BaseModel, use_attribute_docstrings=True):
    version: str
    """A hash of the files as they are now."""
    outcome: Outcome
    """`changed`: the verdict is about other files. `unversioned`: it does not say which it saw.
    `unchecked`: there is none that can be read."""
    verdict: Verdict | None = None
    """Only one that is about these files."""


def status_of(folder: Path) -> GameStatus:
    require_folder(folder)
    version = version_of(sources(folder))
    try:
        verdict = Verdict.model_validate_json(read(folder, VERDICT))
    except (BadInput, ValidationError):
        return GameStatus(version=version, outcome="unchecked")
    if verdict.version != version:
        return GameStatus(version=version, outcome="changed" if verdict.version else "unversioned")
    outcome = "passed" if verdict.passed else "failed"
    return GameStatus(version=version, outcome=outcome, verdict=verdict)
