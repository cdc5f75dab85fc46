"""What is asked of the writer, beside the brief. It travels as a label on the run."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from surefoot.kernel.events import Started

LABEL = "game"

OptionalGate = Literal["couplings", "economy"]
"""The gates that are skipped unless the game declares something for them."""


class GameOptions(BaseModel):
    """They hold for each message of the conversation."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

    require: list[OptionalGate] = []
    """Gates that may not be skipped, beside those that the spec needs."""
    max_turns: PositiveInt = 60
    max_total_tokens: PositiveInt | None = None
    max_cost_usd: PositiveFloat | None = None
    max_seconds: PositiveFloat | None = None

    def labels(self) -> dict[str, str]:
        return {LABEL: self.model_dump_json(include=set(GameRequest.model_fields))}


class GameRequest(GameOptions):
    origin: Path | None = None
    """A game to start from, in place of the scaffold. An absolute path on the server."""

    @classmethod
    def of(cls, started: Started) -> Self:
        return cls.model_validate_json(started.labels[LABEL])
