"""What a feature hands over. Every member defaults to nothing.

`surefoot --help` loads this and each `feature.py`, so a feature imports its parts inside the
methods that hand them over.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fastapi import APIRouter
    from typer import Typer

    from surefoot.agents.run_kind import RunKind
    from surefoot.conversations.conversations import Conversations
    from surefoot.engine.schedule import Schedule
    from surefoot.engine.worker import Worker
    from surefoot.kernel.agent import Agent
    from surefoot.kernel.events import Started
    from surefoot.kernel.guarantee import Guarantee
    from surefoot.kernel.tool import Tool
    from surefoot.settings.config import Config
    from surefoot.store.blobs import BlobStore
    from surefoot.store.database import Database

DoctorCheck = Callable[[], Awaitable[str]]
"""Returns what it found, or raises a SurefootError that says how to fix it."""


@dataclass(frozen=True)
class Services:
    """What a feature may use of an open harness."""

    home: Path
    """The data folder."""
    database: "Database"
    blobs: "BlobStore"
    worker: "Worker"
    conversations: "Conversations"
    check_cost_limit: Callable[[str, float | None], Awaitable[None]]
    """Given an agent's name and a limit in place of its own, refuses one that cannot be kept."""


class Feature:
    """The part that needs no database."""

    def profiles(self) -> Sequence[Path]:
        """Built-in agents, as Markdown files."""
        return ()

    def routes(self) -> "Sequence[APIRouter]":
        """Served under `/api`, behind the token. `provided` gives one its `OpenFeature`."""
        return ()

    def commands(self) -> "Sequence[Typer]":
        return ()

    def log_lines(self, event: Mapping[str, Any]) -> list[str] | None:
        """What `surefoot log` prints for one of its events. None for any other."""
        return None

    def screen_lines(self, event: Mapping[str, Any]) -> list[str]:
        """What a command that follows a run prints for one of its notes."""
        return []

    def checks(self) -> Mapping[str, DoctorCheck]:
        """By name. One that fails is a warning, as the other features do without it."""
        return {}

    def open(self, services: Services) -> "OpenFeature":
        return OpenFeature()


class OpenFeature:
    """The part that lives as long as a harness is open."""

    tools: "Sequence[Tool]" = ()
    """Those that any agent can name."""
    run_kinds: "Sequence[RunKind]" = ()

    def guarantees(self, agent: "Agent", started: "Started", config: "Config") -> "list[Guarantee]":
        """Added to an agent that is looked up by its name, before its own."""
        return []

    async def schedules(self) -> "list[Schedule]":
        """Asked every few seconds, by `serve` and `worker` only."""
        return []

    async def deleted(self, conversation: str) -> None:
        """Remove what it kept for a conversation outside the database."""

    async def close(self) -> None:
        """Called once no run is at work, while the database is still open."""
