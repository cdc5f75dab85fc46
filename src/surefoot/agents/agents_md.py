"""A workspace's AGENTS.md, as the end of the agent's prompt."""

from dataclasses import replace
from pathlib import Path

from surefoot.agents.prompts import prompt
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip
from surefoot.text.user_files import read_text, warn_once

NAMES = ("AGENTS.md", "agents.md", "Agents.md")
MIN_TOKENS = 500
MAX_TOKENS = 12_000


def with_agents_md(agent: Agent, workspace: Path) -> Agent:
    file = next((workspace / name for name in NAMES if (workspace / name).is_file()), None)
    if file is None or not (text := _read(file, workspace)):
        return agent
    guarantee = AgentsMdFits(agent.prompt, file.name, text)
    return replace(agent, guarantees=[*agent.guarantees, guarantee])


class AgentsMdFits(Guarantee):
    """The instructions get an eighth of the window, which only the run knows."""

    def __init__(self, own_prompt: str, file: str, text: str) -> None:
        self._own_prompt, self._file, self._text = own_prompt, file, text
        self._prompts: dict[int, str] = {}

    def _within(self, budget: int) -> str:
        if budget not in self._prompts:
            start = clip(self._text, budget)
            shown = prompt("instructions", file=self._file, text=start, cut=start != self._text)
            self._prompts[budget] = f"{self._own_prompt}\n\n{shown}".lstrip()
        return self._prompts[budget]

    async def focus(self, run: Run) -> None:
        budget = max(min(run.window // 8, MAX_TOKENS), MIN_TOKENS)
        run.agent = replace(run.agent, prompt=self._within(budget))


def _read(file: Path, workspace: Path) -> str:
    try:
        if not (real := file.resolve()).is_relative_to(workspace):
            raise BadInput(f"{file} is a link that leads out of the workspace.")
        if real.suffix.lower() != ".md":  # The workspace may hold the data folder, and its keys.
            raise BadInput(f"{file} is a link to something other than Markdown.")
        return read_text(file).strip()
    except BadInput as error:
        warn_once(f"{error} It is ignored.")
        return ""
