"""Agents that warn of whatever their script says."""

from surefoot import Agent, Run, tool
from surefoot.testing import call


@tool
async def warn(run: Run, subject: str, warnings: list[str]) -> str:
    run.warn(*warnings, subject=subject)
    return "Warned."


def warns(subject, *warnings):
    return call("warn", subject=subject, warnings=list(warnings))


BOSS = Agent(name="boss", prompt="boss", tools=[warn, "delegate_task", "confirm_choice"])
CLERK = Agent(name="clerk", prompt="clerk", tools=[warn])
DELEGATES = call("delegate_task", profile="clerk", task="Look")
