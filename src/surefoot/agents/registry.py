"""Every agent that this process can run by name: built in, in the user's files, or in Python."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from surefoot.agents import profiles
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.text.user_files import warn_once

MAIN = "main"


class AgentRegistry:
    """Users' files are read at each use, so an edit needs no restart."""

    def __init__(self, home: Path, built_in: Mapping[str, Agent], given: Sequence[Agent]) -> None:
        self.built_in = built_in
        self.given = {agent.name: agent for agent in given}
        """In Python."""
        self._home = home
        if len(self.given) < len(given):
            raise BadInput("Two agents have the same name. Rename one.")

    def __contains__(self, name: str) -> bool:
        return name in self.given or name in self.built_in or name in self._sources()

    def names(self) -> list[str]:
        """Of those that can be run."""
        return [agent.name for agent in self._valid()]

    def all_names(self) -> list[str]:
        """Also of those whose file is broken."""
        return [*self._sources()]

    def get(self, name: str) -> Agent:
        if (source := self.given.get(name) or self._sources().get(name)) is None:
            raise NotFound(f"There is no agent {name!r}. There are: {', '.join(self.names())}.")
        return self._loaded(source)

    def profiles(self) -> list[Agent]:
        """Those that can be delegated to."""
        return [agent for agent in self._valid() if agent.name != MAIN]

    def _sources(self) -> dict[str, Agent | Path]:
        return {**self.built_in, **profiles.users_files(self._home), **self.given}

    def _valid(self) -> Iterator[Agent]:
        for source in self._sources().values():
            try:
                yield self._loaded(source)
            except BadInput as error:
                warn_once(f"{error} The agent is left out.")

    def _loaded(self, source: Agent | Path) -> Agent:
        return profiles.load(source, self.built_in) if isinstance(source, Path) else source
