"""The host's side of the `orchestrator` command that a step finds on its PATH.

Each step gets a socket of its own, apart from the API. It knows one project's stores and nothing
else, and ends with the step.
"""

import asyncio
import json
import shlex
from argparse import ArgumentParser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.store.codec import encode
from surefoot.workflows.host_socket import HostSocket, open_host_socket
from surefoot.workflows.stores import Store

_CLIENT = Path(__file__).with_name("_orchestrator.py")
_USAGE = "In a step: orchestrator store put S K JSON | get S K | list S | delete S K | prune S"


@asynccontextmanager
async def orchestrator(
    project: str, store: Callable[[str, str], Store], inside: Path
) -> AsyncIterator[tuple[Path, HostSocket]]:
    """Gives the folder that holds the command, and the socket that it uses."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(TypeError, ValueError):
            words = json.loads(await reader.readline())
            try:
                reply = 0, await _run_command(words, project, store)
            except SurefootError as error:
                reply = 1, f"Error: {error}"
            writer.write(json.dumps(reply).encode())

    async with open_host_socket(_CLIENT, answer) as host_socket:
        with TemporaryDirectory(dir=inside) as folder:
            command = Path(folder, "orchestrator")
            command.write_text(f'#!/bin/sh\nexec {shlex.join(host_socket.command)} "$@"\n')
            command.chmod(0o700)
            yield command.parent, host_socket


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(_USAGE)


async def _run_command(words: list[str], project: str, store: Callable[[str, str], Store]) -> str:
    parser = _Parser(add_help=False)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--project", "-p", default=project)
    parser.add_argument("--output", "-o", choices=["table", "json"])
    asked = parser.parse_intermixed_args(words)
    if asked.project != project:
        raise BadInput(f"This step may use only the stores of project {project}.")
    match asked.words:
        case ["store", "put", name, key, value]:
            await store(project, name).put(key, value)
            return f"stored key '{key}' in '{name}'"
        case ["store", "get", name, key]:
            return encode((await store(project, name).get(key)).value)
        case ["store", "list", name]:
            entries = await store(project, name).entries()
            rows = (f"{each.key}\t{encode(each.value)}\t{each.updated_at}" for each in entries)
            return encode(entries) if asked.output == "json" else "\n".join(rows)
        case ["store", "delete", name, key]:
            await store(project, name).delete(key)
            return f"deleted key '{key}' from '{name}'"
        case ["store", "prune", name]:
            await store(project, name).prune()
            return f"pruned store '{name}'"
        case _:
            raise BadInput(_USAGE)
