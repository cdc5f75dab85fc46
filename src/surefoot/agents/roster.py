"""Every agent that this harness can run, with its stored settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from surefoot.agents import profiles, settings
from surefoot.handwritten import read_text, text_of, warn_once
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.store.settings import SettingStore

MAIN = "main"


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


class Roster:
    """Users' files are read at each use, so an edit needs no restart."""

    def __init__(self, home: Path, given: Sequence[Agent], store: SettingStore) -> None:
        self._home = home
        self._given = {agent.name: agent for agent in given}
        self._store = store
        if len(self._given) < len(given):
            raise BadInput("Two agents have the same name. Rename one.")

    def names(self) -> list[str]:
        """Of those that can be run."""
        return [agent.name for agent in self._sound()]

    def all_names(self) -> list[str]:
        """Also of those whose file is broken."""
        return [*self._sources()]

    def get(self, name: str) -> Agent:
        if (source := self._given.get(name) or self._sources().get(name)) is None:
            raise NotFound(f"There is no agent {name!r}. There are: {', '.join(self.names())}.")
        return _loaded(source)

    def profiles(self) -> list[Agent]:
        """Those that can be delegated to."""
        return [agent for agent in self._sound() if agent.name != MAIN]

    def tuned(self, agent: Agent, stored: Mapping[str, object]) -> Agent:
        """A stored setting wins over one given in Python."""
        own = {"temperature": agent.temperature, "max_tokens": agent.max_tokens}
        settings.checked(agent.name, own)
        tuning = settings.checked(agent.name, stored.get(settings.key(agent.name)))
        return replace(agent, **tuning.model_dump(exclude_none=True))

    async def view(self, name: str) -> AgentView:
        agent = self.tuned(self.get(name), await self._store.all())
        tools = [tool if isinstance(tool, str) else tool.name for tool in agent.tools]
        edited = agent.prompt != profiles.built_in().get(name, agent).prompt
        return AgentView.model_validate(vars(agent) | {"tools": tools, "edited": edited})

    async def tune(self, name: str, changes: Mapping[str, object]) -> None:
        """Model settings go to the database, and a `prompt` to the user's file."""
        self.get(name)
        tuning = {key: value for key, value in changes.items() if key != "prompt"}
        old = (await self._store.all()).get(settings.key(name))
        new = settings.checked(name, {**(old if isinstance(old, dict) else {}), **tuning})
        if "prompt" in changes:
            self._save_prompt(name, changes["prompt"])
        await self._store.put({settings.key(name): new.model_dump()})

    async def import_settings(self, content: bytes, source: str) -> list[str]:
        """All or nothing. Returns the agents that the file names."""
        parsed = settings.parse(text_of(content, source), source)
        for name in parsed:
            self.get(name)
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

    def _sources(self) -> dict[str, Agent | Path]:
        return {**profiles.built_in(), **profiles.users_files(self._home), **self._given}

    def _sound(self) -> Iterator[Agent]:
        for source in self._sources().values():
            try:
                yield _loaded(source)
            except BadInput as error:
                warn_once(f"{error} The agent is left out.")

    def _save_prompt(self, name: str, prompt: object) -> None:
        if name in self._given:
            raise BadInput(f"Agent {name} is defined in Python. Change its prompt there.")
        if not isinstance(prompt, str | None):
            raise BadInput(f"Agent {name}: prompt should be text.")
        profiles.save_prompt(self._home, name, prompt or "")


def _loaded(source: Agent | Path) -> Agent:
    return profiles.load(source) if isinstance(source, Path) else source
