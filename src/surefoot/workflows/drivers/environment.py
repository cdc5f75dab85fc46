"""What a driver's process sees of the environment, and what the agent's commands do not."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from surefoot.tools.sandbox import Sandbox


@dataclass(frozen=True)
class CliState:
    """The folder with a CLI's login and sessions, which it needs even in a sandbox."""

    variable: str
    in_home: str
    settings: tuple[str, ...]
    """Its entries that would run or instruct when the user next starts the CLI unconfined."""

    def folder(self, environment: Mapping[str, str]) -> Path:
        home = Path(environment.get("HOME") or Path.home())
        return Path(environment.get(self.variable) or home / self.in_home)

    def writable_in(self, sandbox: Sandbox, environment: Mapping[str, str]) -> Sandbox:
        folder = self.folder(environment)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A link here could be an earlier step's, and lead anywhere.
        settings = [folder / name for name in self.settings if not (folder / name).is_symlink()]
        return sandbox.showing(*settings, writable=[folder])


@contextmanager
def unset_script(*variables: str) -> Iterator[str]:
    """The path of a script for the agent's shell to read before each command."""
    with NamedTemporaryFile("w", prefix="surefoot-", suffix=".sh") as script:
        print("unset", *variables, file=script, flush=True)
        yield script.name
