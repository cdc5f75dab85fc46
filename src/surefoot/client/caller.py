"""The folder and the environment of whoever gives a command. A server has its own."""

import socket
from collections.abc import Callable
from pathlib import Path

from surefoot.client.http import Client, server
from surefoot.kernel.errors import BadInput
from surefoot.settings.environment import variable
from surefoot.settings.work_variables import KEYS, VIRTUALENVS, work_variables
from surefoot.text.decoding import encodable
from surefoot.tools.variables import with_virtualenv


def require_same_environment(client: Client, workspace: Callable[[], Path | None] | None) -> None:
    """Refuses work that a server would do otherwise than the caller chose. It sends nothing.

    `workspace` is None if the work runs no commands.
    """
    if not (ours := work_variables()) or not (address := server()):
        return
    served = client.call("GET", "environment")
    theirs = served["variables"]

    def matters(name: str) -> bool:
        if name in VIRTUALENVS:
            is_the_servers = ours[name] == served["prefix"] and name not in theirs
            if is_the_servers or not workspace or served["host"] != socket.gethostname():
                return False
            # A workspace's own is used, whichever is active.
            return not ((folder := workspace()) and "VIRTUAL_ENV" in with_virtualenv({}, folder))
        return name not in KEYS or name in theirs

    differing = [x for x in sorted(ours) if encodable(ours[x]) != theirs.get(x) and matters(x)]
    if not differing:
        return
    lines = [f"  {x} is {ours[x]} here, and {theirs.get(x, 'not set')} there." for x in differing]
    leave = "unset SUREFOOT_SERVER" if variable("SERVER") else "stop the server"
    raise BadInput(
        "\n".join(
            [
                f"The server at {address[0]} would do this work, with other settings than yours:",
                *lines,
                f"To use yours, {leave} or start it again from this shell. "
                f"To use the server's, unset {', '.join(differing)}.",
            ]
        )
    )


def this_folder() -> dict[str, str]:
    """As a request's parameters."""
    return {"cwd": encodable(str(Path.cwd()))}


def workspace_of(client: Client, id: str) -> Path:
    return Path(client.call("GET", "conversations", id, "workspace")["path"])
