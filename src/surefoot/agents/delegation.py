from collections.abc import Sequence
from functools import lru_cache

from surefoot.agents.prompts import prompt
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import ToolError
from surefoot.kernel.limits import MAX_BACKGROUND
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool, tool
from surefoot.tools.choice import NonBlank

TOP_LEVEL_ONLY = ("delegate_task", "confirm_choice")
UNASKED = "unasked"
"""The label of a child whose user sent only files, and so asked for no change to anything."""


def delegation_tool(profiles: Sequence[Agent]) -> Tool:
    names = tuple(profile.name for profile in profiles)
    return _tool(names, prompt("delegate_task", profiles=profiles))


def delegate(run: Run, profile: str, task: str, hint: str | None, *, background: bool) -> None:
    title = f"{profile}: {' '.join(task.split())}"[:100]
    labels = {} if run.state.words else {UNASKED: "yes"}
    task = prompt("task", task=task, hint=hint)
    run.delegate(profile, task, title=title, background=background, labels=labels)


@lru_cache(16)
def _tool(names: tuple[str, ...], description: str) -> Tool:
    async def delegate_task(
        run: Run, profile: str, task: NonBlank, hint: str = "", background: bool = False
    ) -> str:
        if profile not in names:
            raise ToolError(f"There is no profile {profile!r}. Use one of: {', '.join(names)}.")
        working = [run.state.children[child].delegated for child in run.state.working]
        if background and sum(child.background for child in working) >= MAX_BACKGROUND:
            raise ToolError(prompt("no_slot", limit=MAX_BACKGROUND))
        delegate(run, profile, task, hint, background=background)
        return prompt("started", profile=profile)

    delegate_task.__doc__ = description
    # It only records an event, which is stored together with its result.
    return tool(idempotent=True)(delegate_task)
