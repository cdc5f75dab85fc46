"""A real PostgreSQL of the tests' own, on loopback."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


def programs():
    """The folder of initdb and pg_ctl. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"))[::-1]]  # noqa: PTH207
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Postgres:
    def __init__(self, *, fsync=True):
        self._fsync = fsync

    def __enter__(self):
        assert programs(), "PostgreSQL is not installed. `make test` installs it."
        self._numbers = count()
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-", dir="/tmp"))
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "-U", "surefoot", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -N 200 -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def database(self, encoding="UTF8"):
        """The URL of a new, empty one."""
        server, name = f"postgresql://surefoot@127.0.0.1:{self.port}", f"db{next(self._numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self._folder / "data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._folder, env={}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    raise SystemExit(programs() is None)
