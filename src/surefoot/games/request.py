"""What is asked of the writer, beside the brief. It travels as a label on the run."""

import re
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from surefoot.kernel.events import Started

LABEL = "game"

OptionalGate = Literal["couplings", "economy"]
"""The gates that are skipped unless the game declares something for them."""

_BUSINESS = r"business sim|management sim|tycoon|经营"
_ASKS_FOR: dict[OptionalGate, str] = {
    "couplings": rf"\bcoupling|耦合|联动|{_BUSINESS}",
    "economy": rf"\beconom|\binvariant|经济|不变量|{_BUSINESS}",
}


class GameRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

    origin: Path | None = None
    """A game to start from, in place of the scaffold. An absolute path on the server."""
    require: list[OptionalGate] = []
    """Gates that may not be skipped, beside those that the brief asks for."""
    max_turns: PositiveInt = 60
    max_total_tokens: PositiveInt | None = None
    max_cost_usd: PositiveFloat | None = None
    max_seconds: PositiveFloat | None = None

    @classmethod
    def of(cls, started: Started) -> Self:
        return cls.model_validate_json(started.labels[LABEL])

    def labels(self, brief: str) -> dict[str, str]:
        asked = [gate for gate, pattern in _ASKS_FOR.items() if re.search(pattern, brief.lower())]
        whole = self.model_copy(update={"require": sorted({*self.require, *asked})})
        return {LABEL: whole.model_dump_json(include=set(GameRequest.model_fields))}
