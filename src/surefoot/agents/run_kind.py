from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Started
from surefoot.store.records import Lineage


@dataclass(frozen=True, kw_only=True)
class RunKind:
    """Runs whose agent is made for each, and not looked up by its name."""

    label: str
    """Claims the runs that were started with it."""
    top_agent: str
    """The agent's name in its top-level runs, by which a server finds them to take over."""
    build: Callable[[Lineage, Callable[[], Agent]], Awaitable[Agent]]
    """Is given the run, and a way to the agent that it would have by its name."""
    folder: Callable[[Lineage], Awaitable[Path]] | None = None
    """Where a run works, if that may be another folder than its conversation's workspace."""
    works_in_draft: bool = False
    """That folder is a copy of the workspace, so what its tools write is no artifact."""
    needs_model: bool = True
    """It is refused at once if the choice of model cannot work."""
    max_cost_usd: Callable[[Started], float | None] = lambda started: None
    """The cap that its agent will have, so that one which cannot hold is refused at once."""
    takes_messages: bool = True
    """Once it has ended, a message starts another run with the same label."""
    works_alone: bool = False
    """It is refused while another conversation has such a run unfinished in its workspace."""
    fork_refusal: str | None = None
    """Why it cannot be forked, as the rest of a sentence that starts with its id."""
