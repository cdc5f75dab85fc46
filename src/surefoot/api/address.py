"""How a command finds the server that is serving its data folder. Light to import."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from surefoot.kernel.errors import BadInput
from surefoot.settings.environment import variable


def token(home: Path) -> str:
    """Made at first use, and readable by its owner alone."""
    if given := variable("TOKEN"):
        return given
    file = home / "token"
    with FileLock(home / "token.lock"):  # Two servers may start at once.
        if not file.exists() or not file.read_text().strip():
            _write_privately(file, secrets.token_urlsafe(32))
        return file.read_text().strip()


def served_at(home: Path) -> tuple[str, str] | None:
    """The URL and token. A dead server's files remain, but not its lock."""
    try:
        with FileLock(home / "server.lock", blocking=False):
            return None
    except Timeout:
        with suppress(OSError, ValueError):
            host, url, secret = (home / "server").read_text().split("\n", 2)
            if host == socket.gethostname():  # The folder may be shared, and the URL a loopback.
                return url, secret
        return None


@contextmanager
def announced(home: Path, url: str, secret: str) -> Iterator[None]:
    """On Postgres a data folder may have many servers, of which commands find the first."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home / "server.lock").acquire(timeout=1))
        except Timeout:
            if not variable("DATABASE_URL"):
                other = served_at(home)
                raise BadInput(
                    f"{home} is already being served{f' at {other[0]}' if other else ''}."
                ) from None
        else:
            _write_privately(home / "server", f"{socket.gethostname()}\n{url}\n{secret}")
            stack.callback((home / "server").unlink, missing_ok=True)
        yield


def _write_privately(file: Path, text: str) -> None:
    with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(text)
