"""The contestants, their environments, and the processes that they run in."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SCRIPTS = HERE / "contestants"
WORK = HERE / ".work"
"""Not the system's temporary folder, which may be in memory, where a synced write costs nothing."""

ENVIRONMENT = {
    "PATH": os.defpath,
    "LANG": "C.UTF-8",
    "DO_NOT_TRACK": "1",
    "AGNO_TELEMETRY": "false",
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
}
PATIENCE = 900
"""Seconds that any one process may take."""


class Failed(Exception):
    """A contestant did not do the job, so there is no figure."""


@dataclass(frozen=True)
class Contestant:
    name: str
    script: str
    package: str

    @property
    def python(self) -> Path:
        return Path(sys.executable) if self is SUREFOOT else WORK / self.script / "bin/python"

    @property
    def pins(self) -> Path:
        return SCRIPTS / f"{self.script}.txt"

    @property
    def version(self) -> str:
        if self is SUREFOOT:
            return version(self.package)
        return dict(line.split("==") for line in self.pins.read_text().split())[self.package]

    def command(self, *arguments: object) -> list[object]:
        return [self.python, SCRIPTS / f"{self.script}.py", *arguments]

    def install(self) -> None:
        if self is SUREFOOT:
            return
        uv = [shutil.which("uv") or ROOT / ".tools/bin/uv", "--quiet", "--no-config"]
        folder = WORK / self.script
        subprocess.run([*uv, "venv", "--allow-existing", "-p", sys.executable, folder], check=True)
        sync = ["pip", "sync", "--compile-bytecode", "-p", self.python, self.pins]
        subprocess.run([*uv, *sync], check=True)


SUREFOOT = Contestant("surefoot", "on_surefoot", "surefoot")
BARE = Contestant("bare httpx loop", "bare_loop", "httpx")
OPENAI_AGENTS = Contestant("OpenAI Agents SDK", "on_openai_agents", "openai-agents")
PEERS = [
    Contestant("LangGraph", "on_langgraph", "langgraph"),
    OPENAI_AGENTS,
    Contestant("Agno", "on_agno", "agno"),
    Contestant("Pydantic AI with DBOS", "on_pydantic_ai", "pydantic-ai-slim"),
]
CONTESTANTS = [SUREFOOT, *PEERS, BARE]


@contextmanager
def scratch() -> Iterator[Path]:
    WORK.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        yield Path(folder)


@asynccontextmanager
async def started(command: list[object], **variables: str) -> AsyncIterator[Process]:
    """In an empty HOME. Whatever still runs at the end gets SIGKILL."""
    with scratch() as home, tempfile.TemporaryFile("w+") as errors:
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=PIPE,
            stdout=PIPE,
            stderr=errors,
            cwd=home,
            env=ENVIRONMENT | {"HOME": str(home)} | variables,
        )
        try:
            async with asyncio.timeout(PATIENCE):
                yield process
        except (Failed, TimeoutError) as error:
            errors.seek(0)
            what = " ".join(map(str, command))
            raise Failed(f"{what}: {str(error) or 'too slow'}\n{errors.read()[-2000:]}") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def facts(process: Process) -> dict[str, Any]:
    """What the process next says through `job.tell`."""
    async for line in process.stdout:
        if line.startswith(b"FACTS "):
            return json.loads(line.removeprefix(b"FACTS "))
    raise Failed("it ended early")


async def ended(process: Process) -> None:
    await process.communicate()
    if process.returncode:
        raise Failed(f"exit code {process.returncode}")


def resident_bytes(process: Process) -> int:
    pages = Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE")


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
