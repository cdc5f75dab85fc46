"""Whether this machine can do each job. It downloads no model and migrates no database."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from surefoot.feature.installed import installed
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.models.choice import ModelChoice, Role
from surefoot.models.local import cache, names
from surefoot.models.ping import ping
from surefoot.models.settings import chosen
from surefoot.monitoring.check import Check, Untried, checked
from surefoot.monitoring.model_checks import ladder_checks
from surefoot.settings.environment import data_folder, variable
from surefoot.store import schema
from surefoot.store.database import Database, StoreError, database_url
from surefoot.store.settings import SettingStore
from surefoot.tools import sandbox
from surefoot.tools.mcp import config as mcp
from surefoot.tools.programs import try_program


async def run_checks() -> list[Check]:
    of_features = [each for feature in installed() for each in feature.checks().items()]
    trials = [*of_features, ("sandbox", _sandbox)]
    essential, optional = await asyncio.gather(
        database_and_models(),
        asyncio.gather(*(checked(name, trial(), otherwise="warn") for name, trial in trials)),
    )
    return [*essential, *optional, *await _mcp_servers()]


async def database_and_models(
    on_ladder_check: Callable[[str], object] | None = None,
) -> list[Check]:
    """In this order, since the model that the web app saved is in the database.

    With `on_ladder_check`, which hears as each begins, those slower checks are made too.
    """
    stored: dict[str, object] = {}
    database = await checked("database", _database(stored))
    choice = ModelChoice().or_environment()
    if database.status == "fail" and not choice.is_set:
        unknown = "Not tried. Fix the database, which says what model is used."
        return [database, Check("model", "warn", unknown)]

    async def check(name: str, role: Role) -> list[Check]:
        reached = await checked(name, _model(choice, role))
        if not on_ladder_check or reached.status != "pass":
            return [reached]
        return [reached, *await ladder_checks(name, choice, role, on_ladder_check)]

    try:
        choice = chosen(choice, stored)
    except ValueError:
        return [database, Check("model", "fail", "The saved model is damaged. Save it again.")]
    checks = [database, *await check("model", "chat")]
    if choice.light not in (None, choice.chat):
        checks += await check("light_model", "light")
    if choice.fallback:
        checks += await check("fallback_model", "fallback")
    return checks


async def _database(stored: dict[str, object]) -> str:
    """Fills `stored` with the settings, as far as the database gives them."""
    home = data_folder()
    database = Database(database_url(variable("DATABASE_URL"), home), home)
    name = f"{'PostgreSQL' if database.shared else 'SQLite'} at {database.place}"
    if not (database.shared or Path(database.place).exists()):
        return f"{name} will be made at first use."
    try:
        # A write takes the lock that a run would need.
        if revision := await database.write(schema.revision):
            stored.update(await SettingStore(database).all())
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


async def _model(choice: ModelChoice, role: Role) -> str:
    spec = choice.spec(role)
    provider, _, name = str(spec or "local").partition("/")
    if provider == "local":
        return await _local_model(name or names.DEFAULT)
    tested = await ping(choice, role)
    if tested.problem:
        raise SurefootError(tested.problem)
    return f"{spec} answers."


async def _local_model(name: str) -> str:
    source = names.parse(name)
    fix = "Reinstall surefoot, or set SUREFOOT_MODEL to a hosted model."
    await try_program("llama.cpp", [sys.executable, "-P", "-c", "import xllamacpp"], fix)
    if isinstance(source, Path):
        if not source.is_file():
            raise BadInput(f"There is no file at {source}. Give the path of a GGUF model.")
        return f"local/{name} is on disk."
    if not cache.cached(source):
        raise Untried(
            f"local/{name} is not downloaded yet. The first run does that; "
            "to use another model, set SUREFOOT_MODEL."
        )
    return f"local/{name} is in {cache.folder_of(source)}."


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
