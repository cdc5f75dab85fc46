"""What makes git run code in a repository: its settings and hooks, and what leads to them."""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

IN_A_GIT_FOLDER = frozenset({"config", "config.worktree", "commondir", "hooks"})

# All that `git init`, `clone`, `remote add` and `submodule add` write. None names a program.
_PLAIN_SETTING = re.compile(
    r"core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf"
    r"|precomposeunicode|worktree)|extensions\.(objectformat|refstorage)|user\.(name|email)"
    r"|remote\..+\.(url|fetch|tagopt|mirror|promisor|partialclonefilter)|init\.defaultbranch"
    r"|branch\..+\.(remote|merge|rebase)|submodule\.(.+\.)?(url|active)|commit\.gpgsign"
)
_NAMES_A_PATH = r"^(core\.(hookspath|fsmonitor)|include(if\..*)?\.path)$"


def git(folder: Path, *words: str) -> str | None:
    """What the system's git prints, or None if it fails. It runs none of the repository's code."""
    program = shutil.which("git", path=f"{os.defpath}:/usr/local/bin") or "git"
    command = [program, "-c", "core.fsmonitor=false", "--literal-pathspecs", *words]
    # No protocol, since a partial clone would fetch with a command from its settings.
    environment = {**os.environ, "GIT_ALLOW_PROTOCOL": ""}
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=60, check=True
        )
        return os.fsdecode(done.stdout)
    return None


def names(folder: Path, *words: str) -> list[str]:
    """What git lists with `-z`."""
    return [name for name in (git(folder, *words) or "").split("\0") if name]


def differs(file: Path, blob: str) -> bool:
    """Whether the file is not that object of git's. An id of zeros stands for no file."""
    with suppress(OSError):
        if file.is_symlink() or file.is_file():
            content = os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
            stored = b"blob %d\0%b" % (len(content), content)
            return hashlib.new("sha1" if len(blob) == 40 else "sha256", stored).hexdigest() != blob
    return bool(blob.strip("0"))


def top_of(folder: Path) -> Path | None:
    return next((up for up in (folder, *folder.parents) if os.access(up / ".git", os.F_OK)), None)


def is_git_folder(folder: str, entries: Collection[str]) -> bool:
    """Git knows one by its content, so it may have any name."""
    has_content = "HEAD" in entries and (
        "commondir" in entries or {"objects", "refs"} <= {*entries}
    )
    return has_content or folder.endswith("/.git")


def named_by_settings(top: Path) -> Iterator[Path]:
    """Hooks and further settings that the repository keeps elsewhere, whether they exist or not."""
    found = git(top, "config", "--null", "--show-origin", "--get-regexp", _NAMES_A_PATH) or ""
    fields = found.split("\0")
    for origin, setting in zip(fields[::2], fields[1::2], strict=False):
        key, _, value = setting.partition("\n")
        start = (top / origin.removeprefix("file:")).parent if key.startswith("include") else top
        if value not in ("", "true", "false"):
            yield start / os.path.expanduser(value)  # noqa: PTH111


def runs_nothing(place: Path, git_folders: Collection[Path], workspace: Path) -> bool:
    """Whether a new part of a repository is as git itself makes it."""
    with suppress(OSError, ValueError, RuntimeError):
        if place.is_symlink():
            return False
        if place.name == "hooks" and place.parent in git_folders:
            return all(hook.suffix == ".sample" for hook in place.iterdir())
        if not place.is_file():
            return False
        if place.name in (".git", "commondir"):
            target = place.read_text().removeprefix("gitdir: ").rstrip("\n")
            return (place.parent / target).resolve() in git_folders
        if place.name == "config" and place.parent in git_folders:
            listing = git(Path("/"), "config", "--file", str(place), "--list", "--null")
            settings = [entry.partition("\n") for entry in (listing or "").split("\0") if entry]
            trees = [place.parent / path for key, _, path in settings if key == "core.worktree"]
            return (
                listing is not None
                and all(_PLAIN_SETTING.fullmatch(key) for key, _, _ in settings)
                and all(tree.resolve().is_relative_to(workspace) for tree in trees)
            )
    return False
