"""An agent's skills: listed by description as far as there is room, and loaded on demand."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from surefoot.agents.prompts import prompt
from surefoot.agents.skills import Skill, discovered
from surefoot.kernel.agent import Agent
from surefoot.kernel.calls import tools_of
from surefoot.kernel.errors import ToolError
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import tokens
from surefoot.kernel.tool import tool
from surefoot.text.user_files import read_text, warn_once
from surefoot.tools import shortlist
from surefoot.tools.protected import holds_secrets
from surefoot.tools.workspace import inside, walk

MAX_TOKENS = 6000
MAX_FILES = 100


def with_skills(agent: Agent, home: Path, workspace: Path) -> Agent:
    """With the tools for those of its skills that exist, if any does."""
    if not agent.skills:
        return agent
    known = discovered(home, workspace)
    for name in (name for name in agent.skills if "*" not in name and name not in known):
        warn_once(f"Agent {agent.name}: there is no skill {name!r}.")
    skills = {
        name: s for name, s in known.items() if any(fnmatchcase(name, p) for p in agent.skills)
    }
    if not skills:
        return agent
    skill_tools = SkillTools(skills)
    return replace(
        agent, tools=[*agent.tools, *skill_tools.tools], guarantees=[*agent.guarantees, skill_tools]
    )


class SkillTools(Guarantee):
    """Lists every skill where they fit. Else it lists those that match the request, and a search.

    One serves one wake of one run.
    """

    def __init__(self, skills: Mapping[str, Skill]) -> None:
        self._skills = skills
        self._sizes = {name: tokens(f"- {name}: {s.description}") for name, s in skills.items()}
        self._listed_for: str | None = None

        def load_skill(run: Run, name: str, file: str = "") -> str:
            skill = self._named(name)
            return _file(run, skill, file) if file else _instructions(skill)

        def find_skills(query: str) -> str:
            return prompt(
                "skills_found", skills=[skills[n] for n in self._best(query)], names=skills
            )

        find_skills.__doc__ = prompt("find_skills", count=len(skills))
        self._load = tool(effect="read")(load_skill)
        self._find = tool(effect="read")(find_skills)
        self.tools = [self._load, self._find]

    async def focus(self, run: Run) -> Collection[str] | None:
        budget = min(run.window // 16, MAX_TOKENS)
        all_fit = sum(self._sizes.values()) <= budget
        if self._listed_for != (words := "" if all_fit else run.state.words):
            names = shortlist.within(
                budget, self._sizes, self._skills if all_fit else self._best(words)
            )
            description = prompt("load_skill", skills=[self._skills[name] for name in names])
            self._load.spec = replace(self._load.spec, description=description)
            self._listed_for = words
        return tools_of(run).keys() - {self._find.name} if all_fit else None

    def _best(self, query: str) -> list[str]:
        return shortlist.best({name: s.description for name, s in self._skills.items()}, query)

    def _named(self, name: str) -> Skill:
        for skill in (self._skills.get(name), *self._skills.values()):
            if skill and skill.name.casefold() == name.strip().casefold():
                return skill
        nearest = ", ".join(self._best(name) or self._skills)
        raise ToolError(f"There is no skill {name!r}. Use one of: {nearest}.")


def _instructions(skill: Skill) -> str:
    folder = skill.file.parent
    others = (file.relative_to(folder).as_posix() for file in walk(folder) if file != skill.file)
    files = [*islice((file for file in others if not file.startswith(".")), MAX_FILES)]
    return prompt("skill", name=skill.name, body=skill.body, folder=folder, files=files)


def _file(run: Run, skill: Skill, path: str) -> str:
    folder = skill.file.parent
    if not (file := (folder / path).resolve()).is_relative_to(folder):
        raise ToolError(f"Refused: {path} is outside the skill's folder.")
    if skill.local:
        inside(run, str(file))
    if not file.is_file():
        raise ToolError(f"The skill {skill.name} has no file {path}.")
    if holds_secrets(file):
        raise ToolError(f"Refused: {path} may hold secrets.")
    return _instructions(skill) if file == skill.file else read_text(file)
