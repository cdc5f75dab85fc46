"""What a harness is opened with."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from surefoot.kernel.agent import Agent
from surefoot.kernel.model import Model
from surefoot.models.choice import ModelChoice


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Whatever is None comes from the environment."""

    home: str | PathLike[str] | None = None
    agents: Sequence[Agent] = ()
    model: str | Model | None = None
    light_model: str | Model | None = None
    base_url: str | None = None
    api_key: str | None = None
    fallback_model: str | Model | None = None
    fallback_base_url: str | None = None
    fallback_api_key: str | None = None
    database_url: str | None = None

    def model_choice(self) -> ModelChoice:
        return ModelChoice(
            self.model,
            self.light_model,
            self.base_url,
            self.api_key,
            self.fallback_model,
            self.fallback_base_url,
            self.fallback_api_key,
        ).or_environment()
