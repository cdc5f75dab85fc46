"""Git in a folder that an agent may have written to, so that it runs nothing found there."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from surefoot.kernel.errors import SurefootError
from surefoot.tools.repository import top_of
from surefoot.tools.sandbox import Sandbox

MAX_SECONDS = 300

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "",
    "core.quotePath": "false",
    "core.splitIndex": "false",
    "submodule.recurse": "false",
}


class GitFailed(SurefootError):
    """Git ran, and exited with an error."""


def git(
    folder: Path, *words: str, settings: Mapping[str, str] = {}, sandbox: Sandbox | None = None
) -> bytes:
    """What it prints. A command that reads the folder's files needs `without_filters` too."""
    # The system's first: the PATH may begin with the workspace's own `.venv`.
    if not (program := shutil.which("git", path=os.defpath) or shutil.which("git")):
        raise SurefootError("{diff} and parallel items need git, which was not found. Install it.")
    environment = {k: v for k, v in os.environ.items() if k in ("HOME", "XDG_CONFIG_HOME")}
    # No protocol, since a partial clone would fetch with a command from its settings.
    environment |= {"PATH": os.defpath, "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
    command = [program]
    for key, value in {**_SETTINGS, **settings}.items():
        if "=" in key:  # `-c` would take it for another.
            raise SurefootError(f"The git setting {key} cannot be turned off. Remove it.")
        command += ("-c", f"{key}={value}")
    command += words
    try:
        done = subprocess.run(
            sandbox.around(command, folder, environment) if sandbox else command,
            cwd=folder,
            env=environment,
            input=b"",
            capture_output=True,
            timeout=MAX_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SurefootError(f"git could not work in {folder}: {error}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-500:]
        raise GitFailed(f"git failed in {folder}: {said}")
    return done.stdout


def names(output: bytes) -> list[str]:
    return [os.fsdecode(name) for name in output.split(b"\0") if name]


def without_filters(folder: Path) -> dict[str, str]:
    keys = names(git(folder, "config", "--null", "--list", "--name-only"))
    return {key: "" for key in keys if key.startswith("filter.")}


def head(folder: Path) -> str | None:
    """None with no repository, or no commit yet."""
    with suppress(GitFailed):
        return git(folder, "rev-parse", "--verify", "HEAD^{commit}").decode().strip()
    return None


def repository_of(folder: Path) -> Path | None:
    """Its top folder. One further up counts only if it tracks something here."""
    if top := top_of(folder):
        with suppress(GitFailed):
            if git(folder, *(("rev-parse", "--git-dir") if top == folder else ("ls-files",))):
                return top
    return None


def untracked(folder: Path, *options: str) -> list[str]:
    """With no repository that is every file, and a `.gitignore` still counts."""
    listing = ("ls-files", "-z", "--others", "--exclude-standard", *options)
    if top := repository_of(folder):
        return names(git(folder, f"--work-tree={top}", *listing))
    with TemporaryDirectory() as empty:
        git(Path(empty), "init", "--bare", "--template=")
        return names(git(folder, f"--git-dir={empty}", f"--work-tree={folder}", *listing))


def ignored_in(folder: Path) -> set[Path]:
    """Files, and folders as a whole."""
    return set(map(Path, untracked(folder, "--ignored", "--directory")))
