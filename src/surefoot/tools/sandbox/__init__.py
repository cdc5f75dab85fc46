"""Confining a command with bubblewrap. `view` decides which files it sees."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, Self

from surefoot.kernel.errors import SurefootError
from surefoot.kernel.events import Noted
from surefoot.kernel.run import Run
from surefoot.settings.environment import variable
from surefoot.tools import checkouts
from surefoot.tools.process import Command
from surefoot.tools.sandbox import dependencies, host_files, kept, private_files
from surefoot.tools.sandbox.secret_files import SecretFiles
from surefoot.tools.sandbox.view import View
from surefoot.tools.sandbox.watch import Watch
from surefoot.tools.scan import KERNEL_FOLDERS
from surefoot.tools.sweep import Sweep

_logger = logging.getLogger("surefoot")

Limit = Literal["data", "cpu", "nproc", "nofile"]
"""As `prlimit` names them."""

# No --die-with-parent: the supervisor ends the tree, and gives it a second to save its state.
_ISOLATED = ("--unshare-all", "--cap-drop", "ALL", "--ro-bind", "/", "/")
_KERNEL = ("--proc", "/proc", "--dev", "/dev")
# These would rather fail on an index that they cannot reach than use what is downloaded.
_OFFLINE = {"CARGO_NET_OFFLINE": "true", "UV_OFFLINE": "1"}


def is_off() -> bool:
    return (variable("SANDBOX") or "").lower() == "off"


def made_readable(folder: Path) -> list[Path]:
    """What the user has named in SUREFOOT_SANDBOX_READABLE."""
    return [folder / Path(path).expanduser() for path in _listed(variable("SANDBOX_READABLE"))]


def unavailable() -> str | None:
    """Why commands cannot be confined here, and how to change that. None if they can."""
    if is_off():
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
    return bool(unavailable()) and not is_off()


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
    """The workspace is read-only unless it is listed. So is a protected place inside it."""
    readable: Sequence[Path] = ()
    """Shown even where they would be hidden, and read-only even inside a writable folder."""
    network: bool = True
    limits: Mapping[Limit, int] = field(default_factory=dict)
    allowed: Sequence[Path] = ()
    """Real paths whose protected files the user lets this command read and change."""
    hidden: Sequence[Path] = ()
    """Real folders to hide, besides the usual ones."""
    disposable: bool = False
    """The workspace is our own scratch folder: nothing in it is protected, and no cache is kept."""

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

    def hidden_among(self, reals: Iterable[Path]) -> list[Path]:
        """The files with secrets that a command would not see."""
        secrets = SecretFiles(kept.folder_of(self.workspace, self.data_folder))
        shown = {os.path.realpath(path) for path in self._readable()}
        return [
            real for real in secrets.are_secret(reals, self.workspace) if str(real) not in shown
        ]

    def closed_to_git(self, line: str) -> list[Path]:
        """The protected places that a shell's line would have git rewrite, and that it cannot."""
        workspace = self.workspace.resolve()
        opened = [*self.allowed, *(path.resolve() for path in self.writable)]
        return [
            place
            for place in checkouts.needed_by(line, workspace, surely=True)
            if not any(path.is_relative_to(place) for path in opened)
            and not any(map(place.is_relative_to, self.allowed))
        ]

    def around(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str]
    ) -> Command:
        """The same command, confined, to be given to `supervised`. Its first word is a path."""
        if reason := unavailable():
            raise SurefootError(f"There is no sandbox. {reason}")
        bwrap, view = _bwrap(os.environ.get("PATH")) or "", self._view(environment)
        private_files.hide_from_root(view)
        git_folder = host_files.show_repository(view)
        host_files.show_programs(view, _listed(environment.get("PATH")), Path(command[0]))
        host_files.show_network_settings(view, environment)
        git, watch = host_files.git_identity(self.workspace), None
        variables = kept.temporary_variable(view, environment) | ({} if self.network else _OFFLINE)
        if self.disposable:
            for path in kept.writable_folders(view, environment):
                view.replace(path, None, "--tmpfs")
        else:
            sweep = self._sweep(view, git_folder)
            watch = Watch(view, sweep, " ".join(command))
            kept.keep(view, sweep.store, environment)
            dependencies.show(view, watch.scratch, environment, bwrap, online=self.network)
            git |= watch.protect(self.readable, [*self.writable, *self._readable()])
            for venv in {view.workspace / ".venv", view.workspace / "venv"} & {*sweep.lent}:
                path = f"{venv / 'bin'}{os.pathsep}{environment.get('PATH', os.defpath)}"
                variables |= {"PATH": path, "VIRTUAL_ENV": str(venv)}
        if (venv := view.workspace / ".venv").is_dir() and view.access(venv.resolve()) != "write":
            variables["UV_NO_SYNC"] = "1"  # Or `uv run` fails once pyproject.toml is touched.
        variables |= _numbered(git)
        words = [
            *(bwrap, *_ISOLATED),
            *(["--share-net"] if self.network else []),
            *view.mounts(*_KERNEL),
            *(word for name, value in variables.items() for word in ("--setenv", name, value)),
            *("--chdir", str(folder.resolve()), "--"),
            *self._limited(),
            *command,
        ]
        return Command(words, watch)

    def _sweep(self, view: View, git_folder: Path | None) -> Sweep:
        sweep = Sweep(view.workspace, kept.open_folder(self.workspace, self.data_folder))
        sweep.roots = [view.workspace, *filter(None, [git_folder])]
        sweep.skipped = view.hidden() | KERNEL_FOLDERS
        sweep.homes = set(map(str, view.homes))
        sweep.opened = list(self.allowed)
        if git_folder and (settings := view.workspace / ".git" / "config") in sweep.opened:
            sweep.opened[sweep.opened.index(settings)] = git_folder / "config"
        if git_folder and sweep.is_open(view.workspace / ".git"):
            sweep.opened.append(git_folder)
        granted = (*sweep.roots, *(path.resolve() for path in self.writable))
        sweep.writable = [path for path in granted if view.access(path) == "write"]
        sweep.absent = [p for p in sweep.opened if ".git" not in p.parts and not os.path.lexists(p)]
        sweep.keeps_virtualenvs, sweep.lent = True, sweep.kept_virtualenvs()
        return sweep

    def _view(self, environment: Mapping[str, str]) -> View:
        view = View(self.workspace, self.data_folder, environment)
        for path in self.hidden:
            view.hide(path)
        for path in self.writable:
            view.grant(path, "write")
        for path in self._readable():
            view.grant(path, "read")
        if not self.disposable:
            private_files.hide_dot_files(view, self.allowed)
        return view

    def _readable(self) -> list[Path]:
        return [*self.readable, *made_readable(self.workspace)]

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


def _numbered(git_settings: Mapping[str, str]) -> dict[str, str]:
    variables = {"GIT_CONFIG_COUNT": str(len(git_settings))}
    for number, (key, value) in enumerate(git_settings.items()):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables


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
