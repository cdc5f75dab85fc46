"""Showing and changing an agent's model settings and prompt."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from surefoot.agents import profiles, settings
from surefoot.agents.registry import AgentRegistry
from surefoot.kernel.errors import BadInput
from surefoot.store.settings import SettingStore
from surefoot.text.user_files import read_text, text_of, warn_once


class AgentView(BaseModel):
    name: str
    description: str
    model: str | None
    tools: list[str]
    max_turns: int
    temperature: float | None
    max_tokens: int | None
    prompt: str
    edited: bool
    """A built-in agent, with a prompt of the user's."""


class AgentEditor:
    def __init__(self, home: Path, agents: AgentRegistry, store: SettingStore) -> None:
        self._home, self._agents, self._store = home, agents, store

    async def view(self, name: str) -> AgentView:
        agent = settings.applied(self._agents.get(name), await self._store.all())
        tools = [tool if isinstance(tool, str) else tool.name for tool in agent.tools]
        edited = agent.prompt != self._agents.built_in.get(name, agent).prompt
        return AgentView.model_validate(vars(agent) | {"tools": tools, "edited": edited})

    async def update(self, name: str, changes: Mapping[str, object]) -> None:
        """Model settings go to the database, and a `prompt` to the user's file."""
        self._agents.get(name)
        given = {key: value for key, value in changes.items() if key != "prompt"}
        old = (await self._store.all()).get(settings.key(name))
        new = settings.checked(name, {**(old if isinstance(old, dict) else {}), **given})
        if "prompt" in changes:
            self._save_prompt(name, changes["prompt"])
        await self._store.put({settings.key(name): new.model_dump()})

    async def import_settings(self, content: bytes, source: str) -> list[str]:
        """All or nothing. Returns the agents that the file names."""
        parsed = settings.parse(text_of(content, source), source)
        for name in parsed:
            self._agents.get(name)
        await self._store.put({settings.key(n): s.model_dump() for n, s in parsed.items()})
        return list(parsed)

    async def seed(self) -> None:
        """The seed file never replaces what is stored. Every command opens it, so it stops none."""
        if not (file := self._home / settings.SEED_FILE).is_file():
            return
        try:
            parsed = settings.parse(read_text(file), file)
        except BadInput as error:
            warn_once(f"{error} None of the file is used until that is corrected.")
            return
        values = {settings.key(name): s.model_dump() for name, s in parsed.items()}
        await self._store.put(values, replace=False)

    def _save_prompt(self, name: str, prompt: object) -> None:
        if name in self._agents.given:
            raise BadInput(f"Agent {name} is defined in Python. Change its prompt there.")
        if not isinstance(prompt, str | None):
            raise BadInput(f"Agent {name}: prompt should be text.")
        if not (prompt and prompt.strip()) and name not in self._agents.built_in:
            raise BadInput(f"Agent {name}: prompt cannot be blank.")
        profiles.save_prompt(self._home, name, prompt or "")
