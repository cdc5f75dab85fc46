"""A squad is a run with no model, whose one guarantee is that its steps have run."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pydantic import BaseModel, ConfigDict, TypeAdapter

from surefoot.agents.delegation import delegate
from surefoot.agents.prompts import prompt
from surefoot.agents.run_kind import RunKind
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.store.records import Lineage
from surefoot.text.validation import validated
from surefoot.tools.choice import NonBlank

LABEL = "squad"

StepLike = str | Mapping[str, str]


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: NonBlank
    profile: str = "general"
    hint: str = ""


Plan = list[list[Step]]
"""Stages run in order, and the steps of one stage side by side."""

_plans = TypeAdapter(Plan)


def plan(steps: Sequence[StepLike | Sequence[StepLike]], *, parallel: bool) -> Plan:
    def step(given: object) -> Step:
        return validated(Step, {"task": given} if isinstance(given, str) else given, "Squad step")

    if isinstance(steps, str) or not steps or not all(steps):
        raise BadInput("A squad needs a list of steps, and none of them may be empty.")
    stages = [[*map(step, [s] if isinstance(s, str | Mapping) else s)] for s in steps]
    return [[step for stage in stages for step in stage]] if parallel else stages


def encode(stages: Plan) -> str:
    return _plans.dump_json(stages).decode()


class StepsRan(Guarantee):
    async def check(self, run: Run) -> Unmet | None:
        children = run.state.children.values()
        endings = [child.returned.ending for child in children if child.returned]
        for number, ending in enumerate(endings, 1):
            if not ending.is_whole:
                return Unmet(f"Step {number} did not finish: {ending.reason}")
        answers = [ending.answer for ending in endings]

        done = len(endings)
        for number, stage in enumerate(_plans.validate_json(run.state.requests[0].text), 1):
            if (done := done - len(stage)) < 0:
                start = partial(_start, run, stage, answers)
                return Unmet(f"Stage {number} has not run.", subject=str(number), fix=start)
        if not run.state.answered_by_harness:
            return Unmet(
                "The steps have not been reported.", fix=lambda: run.say("\n\n".join(answers))
            )
        return None


def _start(run: Run, stage: list[Step], earlier: list[str]) -> None:
    for step in stage:
        hint = prompt("step", hint=step.hint, earlier=earlier)
        delegate(run, step.profile, step.task, hint, background=False)


async def _squad_agent(lineage: Lineage, by_name: Callable[[], Agent]) -> Agent:
    return Agent(name=LABEL, model=None, guarantees=[StepsRan()])


RUN_KIND = RunKind(label=LABEL, top_agent=LABEL, build=_squad_agent, takes_messages=False)
