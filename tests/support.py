"""For writing scripts in which each agent plays its own part."""

import asyncio
import hashlib
import os
import subprocess
import time
from pathlib import Path

from filelock import FileLock

import surefoot
from surefoot.testing import Outcome, Prompt, Reply

_PACKAGE = Path(surefoot.__file__).parent
_PROFILES = [*_PACKAGE.glob("agents/builtin/*.md"), *_PACKAGE.glob("*/profiles/*.md")]
_AGENTS = {file.read_text().split("---\n")[2].strip(): file.stem for file in _PROFILES}
_AGENTS[""] = "alone"

CLAUDE = "anthropic/claude-sonnet-5-5"
TODAYS_MODELS = ["deepseek/deepseek-flash", "openai/gpt-6.1-sol", CLAUDE]
"""One for each protocol. LoopbackProvider holds a request to the rules of the model it names."""


def agent_of(request):
    """A built-in agent's name, `alone` for the harness's own questions, else the prompt."""
    return _AGENTS.get(request.system, request.system)


def turn_of(request):
    return sum(isinstance(message, Reply) for message in request.messages)


def cast(**parts):
    """A part is a step, a function of the request, or a list of either whose last one repeats.

    It goes by the history alone, so a resumed run gets the step that it is due.
    """

    def script(request):
        step = parts[agent_of(request)]
        if isinstance(step, list):
            step = step[min(turn_of(request), len(step) - 1)]
        return step(request) if callable(step) else step

    return script


def asked(model, agent):
    return [request for request in model.requests if agent_of(request) == agent]


def heard(request):
    return "\n".join(m.text for m in request.messages if isinstance(m, Prompt | Outcome))


def outcomes(request):
    return [message for message in request.messages if isinstance(message, Outcome)]


def of_type(log, type):
    return [event for event in log if event["type"] == type]


def rungs(log, guarantee):
    return [e["rung"] for e in of_type(log, "climbed") if e["guarantee"] == guarantee]


def agents(result):
    return [run.agent for run in result.runs]


def held(gate, step):
    """A step that the model gives only once the gate is set."""

    async def give(request):
        await gate.wait()
        return step

    return give


async def until(condition, seconds=60):
    """The limit only ends a test that would hang."""
    async with asyncio.timeout(seconds):
        while not (value := await v if asyncio.iscoroutine(v := condition()) else v):
            await asyncio.sleep(0.02)
    return value


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def alive(pid):
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not stat.exists() or stat.read_text().rpartition(") ")[2][0] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


def npm_install(project, *flags):
    """Runs `npm ci` once per lock file, however many test processes ask."""
    lock = hashlib.sha256((project / "package-lock.json").read_bytes()).hexdigest()
    with FileLock(project / ".install.lock"):
        if not (stamp := project / "node_modules" / lock).exists():
            subprocess.run(
                ["npm", "ci", "--no-audit", "--no-fund", *flags], cwd=project, check=True
            )
            stamp.touch()
