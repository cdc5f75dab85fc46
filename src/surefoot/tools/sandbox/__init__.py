"""Confining a command with bubblewrap. `view` decides which files it sees."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, Self

from surefoot.kernel.errors import SurefootError
from surefoot.kernel.events import Noted
from surefoot.kernel.run import Run
from surefoot.settings.environment import variable
from surefoot.tools.sandbox import host_files
from surefoot.tools.sandbox.view import View

_logger = logging.getLogger("surefoot")

Limit = Literal["data", "cpu", "nproc", "nofile"]
"""As `prlimit` names them."""

# No --die-with-parent: the supervisor ends the tree, and gives it a second to save its state.
_ISOLATED = ("--unshare-all", "--cap-drop", "ALL", "--ro-bind", "/", "/")
_KERNEL = ("--proc", "/proc", "--dev", "/dev")


def unavailable() -> str | None:
    """Why commands cannot be confined here, and how to change that. None if they can."""
    if (variable("SANDBOX") or "").lower() == "off":
        return "SUREFOOT_SANDBOX is off. Unset it to confine commands."
    if sys.platform != "linux":
        return "The sandbox needs Linux. Run surefoot in a Linux virtual machine."
    if not (bwrap := _bwrap(os.environ.get("PATH"))):
        return "bubblewrap is not installed. Install it, as with `apt install bubblewrap`."
    return _start_failure(bwrap)


def caveat() -> str | None:
    """What a person must be told when a command is to run without a sandbox."""
    reason = unavailable()
    return reason and f"No sandbox: commands can read and change all your files. {reason}"


def needs_consent() -> bool:
    """Whether commands would run unconfined, though the user has not said that they may."""
    return bool(unavailable()) and (variable("SANDBOX") or "").lower() != "off"


def announce_absence(run: Run) -> None:
    """Once in a run, since `--yes` and `--must-pass` show no card that could say it."""
    if warning := caveat():
        noted = Noted("sandbox.absent", {"warning": warning})
        if noted not in run.state.events:
            run.journal.record(noted)
            _logger.warning(warning)


@dataclass(frozen=True)
class Sandbox:
    workspace: Path
    data_folder: Path
    writable: Sequence[Path]
    """All that a command can change for good. The workspace is read-only unless it is listed."""
    readable: Sequence[Path] = ()
    """Shown even where they would be hidden, and read-only even inside a writable folder."""
    network: bool = True
    limits: Mapping[Limit, int] = field(default_factory=dict)

    def showing(self, *readable: Path, writable: Sequence[Path] = ()) -> Self:
        """The same, with the files that one program needs."""
        return replace(
            self, readable=[*self.readable, *readable], writable=[*self.writable, *writable]
        )

    def with_workspace_read_only(self) -> Self:
        outside = [path for path in self.writable if not path.is_relative_to(self.workspace)]
        return replace(self, writable=outside)

    def may_write(self, real: Path) -> bool:
        return self._view(os.environ).access(real) == "write"

    def around(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str]
    ) -> list[str]:
        """The same command, confined. Its first word is a path."""
        if reason := unavailable():
            raise SurefootError(f"There is no sandbox. {reason}")
        view = self._view(environment)
        host_files.show_repository(view)
        host_files.show_programs(view, _listed(environment.get("PATH")), Path(command[0]))
        host_files.show_network_settings(view, environment)
        identity = host_files.git_identity(self.workspace).items()
        return [
            _bwrap(os.environ.get("PATH")) or "",
            *_ISOLATED,
            *(["--share-net"] if self.network else []),
            *view.mounts(*_KERNEL),
            *(word for name, value in identity for word in ("--setenv", name, value)),
            *("--chdir", str(folder.resolve()), "--"),
            *self._limited(),
            *command,
        ]

    def _view(self, environment: Mapping[str, str]) -> View:
        view = View(self.workspace, self.data_folder, environment)
        for path in self.writable:
            view.grant(path, "write")
        for path in (*self.readable, *map(Path, _listed(variable("SANDBOX_READABLE")))):
            view.grant(path.expanduser(), "read")
        return view

    def _limited(self) -> list[str]:
        if "nproc" in self.limits and os.geteuid() == 0:
            raise SurefootError("Linux exempts root from max_processes. Run as another user.")
        limits = [f"--{name}={value}" for name, value in self.limits.items()]
        return ["/usr/bin/prlimit", *limits, "--"] if limits else []


def usual(workspace: Path, data_folder: Path) -> Sandbox | None:
    """For an agent's commands, where no profile says otherwise. None if there can be none."""
    skills = data_folder / "skills"  # Their scripts are there to be run.
    linked = (link.resolve() for link in skills.glob("*") if link.is_symlink())
    readable = [skills, *(real for real in linked if not real.is_relative_to(workspace))]
    return None if unavailable() else Sandbox(workspace, data_folder, [workspace], readable)


def _listed(paths: str | None) -> list[str]:
    return [path for path in (paths or "").split(os.pathsep) if path]


@cache
def _bwrap(path: str | None) -> str | None:
    """Looked up once, before any command could put one of its own on the PATH."""
    return shutil.which("bwrap", path=path)


@cache
def _start_failure(bwrap: str) -> str | None:
    trial = [bwrap, *_ISOLATED, *_KERNEL, "/bin/sh", "-c", ":"]
    tried = subprocess.run(trial, capture_output=True, text=True, errors="replace", check=False)
    if not tried.returncode:
        return None
    return (
        f"bubblewrap cannot start ({' '.join(tried.stderr.split())}). Allow it user namespaces, "
        "in AppArmor, sysctl or your container's settings, and start surefoot again."
    )
