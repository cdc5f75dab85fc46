"""The one command that is not a client of the API, which cannot start without its database."""

import sys
from typing import Annotated

from typer import Exit, Option, Typer

from surefoot.client.options import Format, Output, connect, show
from surefoot.client.text import table
from surefoot.kernel.errors import SurefootError

app = Typer()


@app.command()
def doctor(
    model: Annotated[
        bool, Option("--model", help="Try only the models, with the calls that guarantees need.")
    ] = False,
    output: Output = Format.text,
) -> None:
    """Check this installation, and say how to fix each fault.

    It tries the model, the database, the browser, the coding CLIs and the sandbox.
    """
    import asyncio
    from contextlib import suppress
    from dataclasses import asdict

    from surefoot.client.http import server
    from surefoot.monitoring.check import checked
    from surefoot.monitoring.doctor import database_and_models, run_checks

    checks = asyncio.run(database_and_models(_trying) if model else run_checks())
    with suppress(SurefootError):  # A data folder that cannot be used has failed a check above.
        if served := server():
            checks.append(asyncio.run(checked("server", _answers(served[0]))))
    passed = all(check.status != "fail" for check in checks)
    rows = [[check.status, check.name, check.detail] for check in checks]
    show({"passed": passed, "checks": list(map(asdict, checks))}, table(rows), output)
    raise Exit(0 if passed else 1)


def _trying(check: str) -> None:
    print(f"Trying {check}…", file=sys.stderr)


async def _answers(url: str) -> str:
    with connect() as client:
        client.call("GET", "config")
    return (
        f"Commands go through {url}, and use its model and programs. "
        "To check those, run doctor in its environment."
    )
