"""Each agent's model settings. They live in the database, and are checked at every read."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import parse_yaml
from surefoot.text.validation import validated

SEED_FILE = "agents.yaml"


class AgentSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(gt=0)] | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _unset_or_number(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError("should be a number")
        return None if value == {} else value


def key(agent: str) -> str:
    return f"agents.{agent}"


def checked(agent: str, value: object) -> AgentSettings:
    return validated(AgentSettings, {} if value is None else value, f"Agent {agent}")


def applied(agent: Agent, stored: Mapping[str, object]) -> Agent:
    """A stored setting wins over one given in Python."""
    checked(agent.name, {"temperature": agent.temperature, "max_tokens": agent.max_tokens})
    settings = checked(agent.name, stored.get(key(agent.name)))
    return replace(agent, **settings.model_dump(exclude_none=True))


def parse(text: str, source: str | Path) -> dict[str, AgentSettings]:
    """`agent: {temperature: …}` pairs, at the top or under `agents:`."""
    match parse_yaml(text, source):
        case None:
            return {}
        case dict(agents):
            if isinstance(agents.get("agents"), dict):
                agents |= agents.pop("agents")
            try:
                return {str(agent): checked(str(agent), value) for agent, value in agents.items()}
            except BadInput as error:
                raise BadInput(f"{source}: {error}") from None
        case _:
            raise BadInput(f"{source}: expected lines such as `writer: {{temperature: 0.2}}`.")
