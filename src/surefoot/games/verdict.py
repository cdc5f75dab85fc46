"""What a check concludes, and what it leaves in the folder."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from surefoot.games.files import inside, write
from surefoot.games.json_files import as_json
from surefoot.games.screenshots import SHOTS, Shot, contact_sheet
from surefoot.games.spec import Part

Layer = Literal["static", "play", "rich"]
Status = Literal["pass", "fail", "skipped"]
LineStatus = Literal["shown", "failed", "not_checkable"]

VERDICT = "verdict.json"
CONTACT_SHEET = f"{SHOTS}/contact-sheet.png"
_ASKED = "They are required."


class Gate(BaseModel, frozen=True):
    name: str
    layer: Layer
    status: Status
    evidence: str


def none_failed(gates: Iterable[Gate]) -> bool:
    return all(gate.status != "fail" for gate in gates)


class SpecLine(BaseModel, frozen=True):
    part: Part
    says: str
    status: LineStatus
    evidence: str


class Verdict(BaseModel, frozen=True):
    """The file `verdict.json`. It has passed if no gate failed."""

    passed: bool
    gates: list[Gate]
    reason: str | None = None
    """Why the writer was stopped. Then it has failed, whatever the gates say."""
    spec: list[SpecLine] = []
    """Each line of `spec.json`."""
    kit: str | None = None
    """The kit that the game is, unedited. If it passes, the failed lines are what it leaves out."""
    screenshots: list[str] = []
    """Paths in the game's folder."""
    version: str | None = None
    """A hash of the files that were checked. It speaks for no others."""

    def requiring(self, names: Collection[str]) -> "Verdict":
        """With these gates failed, if they were skipped for lack of anything to check."""
        gates = [
            gate.model_copy(update={"status": "fail", "evidence": f"{gate.evidence} {_ASKED}"})
            if self.passed and gate.name in names and gate.status == "skipped"
            else gate
            for gate in self.gates
        ]
        return self.model_copy(update={"gates": gates, "passed": none_failed(gates)})


def write_verdict(folder: Path, verdict: Verdict, shots: Sequence[Shot]) -> None:
    write(folder, VERDICT, as_json(verdict.model_dump()))
    if (folder / SHOTS).is_symlink():
        (folder / SHOTS).unlink()
    for stale in inside(folder, SHOTS).glob("*.png"):
        stale.unlink()
    for shot in shots:
        write(folder, shot.path, shot.png)
    if shots:
        write(folder, CONTACT_SHEET, contact_sheet(shots))
