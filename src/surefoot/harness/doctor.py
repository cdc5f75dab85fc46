"""Whether this machine can do each job. It downloads no model and migrates no database."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from surefoot.environment import data_folder, variable
from surefoot.games.chromium import find_chromium, open_browser
from surefoot.games.host import built
from surefoot.harness.connection import Connection, ModelForm
from surefoot.harness.models import ModelChoice
from surefoot.harness.setup import Setup
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.models.local import names
from surefoot.store import schema
from surefoot.store.database import Database, StoreError, database_url
from surefoot.store.settings import SettingStore
from surefoot.tools import sandbox
from surefoot.tools.mcp import config as mcp

START_SECONDS = 60

_CODING_CLIS = {"claude": "@anthropic-ai/claude-code", "codex": "@openai/codex"}


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["pass", "warn", "fail"]
    """`fail` stops every job, and `warn` at most those that need this part."""
    detail: str
    """What was found and, unless it passed, how to fix it."""


class _Untried(SurefootError):
    """Nothing is known to be wrong."""


class _Saved(SettingStore):
    """The stored settings, as far as the database would give them."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}

    async def all(self) -> dict[str, object]:
        return self.values


async def examine() -> list[Check]:
    essential, optional = await asyncio.gather(
        _database_and_models(),
        asyncio.gather(
            checked("browser", _browser(), otherwise="warn"),
            *(checked(name, _coding_cli(name), otherwise="warn") for name in _CODING_CLIS),
            checked("sandbox", _sandbox(), otherwise="warn"),
        ),
    )
    return [*essential, *optional, *await _mcp_servers()]


async def checked(
    name: str, trial: Awaitable[str], *, otherwise: Literal["warn", "fail"] = "fail"
) -> Check:
    try:
        return Check(name, "pass", await trial)
    except Exception as error:  # Whatever is broken, the other checks are still wanted.
        said = error if isinstance(error, SurefootError) else f"{type(error).__name__}: {error}"
        status = "warn" if isinstance(error, _Untried) else otherwise
        return Check(name, status, " ".join(str(said).split()))


async def _database_and_models() -> list[Check]:
    """In this order, since the model that the web app saved is in the database."""
    saved = _Saved()
    database = await checked("database", _database(saved))
    given = Setup().model_choice()
    if database.status == "fail" and given == ModelChoice():
        unknown = "Not tried. Fix the database, which says what model is used."
        return [database, Check("model", "warn", unknown)]
    connection = Connection(given, saved)

    async def chat() -> str:
        connection.load(saved.values)
        return await _model(connection.choice, connection.choice.chat)

    checks = [database, await checked("model", chat())]
    if (choice := connection.choice).light not in (None, choice.chat):
        checks.append(await checked("light_model", _model(choice, choice.light)))
    return checks


async def _database(saved: _Saved) -> str:
    home = data_folder()
    database = Database(database_url(variable("DATABASE_URL"), home), home)
    name = f"{'PostgreSQL' if database.shared else 'SQLite'} at {database.place}"
    if not (database.shared or Path(database.place).exists()):
        return f"{name} will be made at first use."
    try:
        # A write takes the lock that a run would need.
        if revision := await database.write(schema.revision):
            saved.values = await SettingStore(database).all()
    except schema.Unusable:
        raise
    except StoreError as error:
        if database.shared:
            raise StoreError(
                f"{error} Start the server, or correct SUREFOOT_DATABASE_URL."
            ) from None
        raise StoreError(f"{error} Repair that, or set SUREFOOT_HOME elsewhere.") from None
    finally:
        await database.close()
    return f"{name}." if revision == schema.REVISION else f"{name} will be migrated at next use."


async def _model(choice: ModelChoice, spec: object) -> str:
    provider, _, name = str(spec or "local").partition("/")
    if provider == "local":
        return await _local_model(name or names.DEFAULT)
    alone = ModelChoice(str(spec), None, **choice.access(str(spec)))
    tested = await Connection(alone, _Saved()).test(ModelForm())
    if tested.problem:
        raise SurefootError(tested.problem)
    return f"{spec} answers."


async def _local_model(name: str) -> str:
    source = names.parse(name)
    fix = "Reinstall surefoot, or set SUREFOOT_MODEL to a hosted model."
    await _output("llama.cpp", [sys.executable, "-P", "-c", "import xllamacpp"], fix)
    if isinstance(source, Path):
        if not source.is_file():
            raise BadInput(f"There is no file at {source}. Give the path of a GGUF model.")
        return f"local/{name} is on disk."
    folder = platformdirs.user_cache_path("surefoot") / "models" / source.repo
    if not source.pick([file.relative_to(folder).as_posix() for file in folder.rglob("*.gguf")]):
        raise _Untried(
            f"local/{name} is not downloaded yet. The first run does that; "
            "to use another model, set SUREFOOT_MODEL."
        )
    return f"local/{name} is in {folder}."


async def _browser() -> str:
    built("host")
    async with asyncio.timeout(START_SECONDS), open_browser() as browser:
        return f"{find_chromium()} starts ({browser.version})."


async def _coding_cli(name: str) -> str:
    fix = f"Workflow steps that use it need `npm install -g {_CODING_CLIS[name]}`."
    if not (program := shutil.which(name)):
        raise SurefootError(f"It is not on PATH. {fix}")
    version = await _output(program, [program, "--version"], fix)
    return f"{program} starts ({version}). Its login is not checked."


async def _sandbox() -> str:
    if reason := await asyncio.to_thread(sandbox.unavailable):
        raise SurefootError(reason)
    return "Commands run under bubblewrap."


async def _mcp_servers() -> list[Check]:
    async def declared(server: mcp.Settings) -> str:
        match server.target:
            case mcp.Broken(problem):
                raise BadInput(problem)
            case mcp.Command([program, *_], environment, folder):
                wanted = folder / program if os.sep in program else program
                if not shutil.which(wanted, path=dict(environment).get("PATH")):
                    missing = f"{program} was not found. Install it, or correct {mcp.FILE}."
                    raise BadInput(server.redacted(missing))
            case _:
                pass
        return f"Its entry in {mcp.FILE} is sound. It was not started."

    try:
        servers = mcp.configured(data_folder(), Path.cwd())
    except (BadInput, OSError):  # The data folder, which has failed the database's check.
        return []
    return [await checked(f"mcp:{x.name}", declared(x), otherwise="warn") for x in servers]


async def _output(name: str, command: list[str], fix: str) -> str:
    """The last line that a program prints."""
    try:
        done = await asyncio.to_thread(
            subprocess.run, command, input=b"", capture_output=True, timeout=START_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SurefootError(f"{name} does not start ({error}). {fix}") from None
    output = done.stderr if done.returncode else done.stdout
    said = output.decode(errors="replace").strip().rpartition("\n")[2][:200]
    if done.returncode:
        raise SurefootError(f"{name} does not start ({said or f'exit {done.returncode}'}). {fix}")
    return said
