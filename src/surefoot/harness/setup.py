"""What a harness is opened with."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from surefoot.environment import variable
from surefoot.harness.models import ModelChoice
from surefoot.kernel.agent import Agent
from surefoot.kernel.model import Model


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Whatever is None comes from the environment."""

    home: str | PathLike[str] | None = None
    agents: Sequence[Agent] = ()
    model: str | Model | None = None
    light_model: str | Model | None = None
    base_url: str | None = None
    api_key: str | None = None
    database_url: str | None = None

    def model_choice(self) -> ModelChoice:
        return ModelChoice(
            self.model or variable("MODEL"),
            self.light_model or variable("LIGHT_MODEL"),
            self.base_url or variable("BASE_URL"),
            self.api_key or variable("API_KEY"),
        )
