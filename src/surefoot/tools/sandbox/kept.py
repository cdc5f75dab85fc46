"""The temporary folders and caches of a workspace's commands: real folders in the data folder."""

import fcntl
import hashlib
import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from surefoot.tools.sandbox.view import TEMPORARY, View

_CACHE_DAYS = 30
_CACHES = (
    *(".cache", ".ccache", ".npm", ".yarn", ".bun", ".deno", ".cargo", "go+pkg", ".m2", ".gradle"),
    *(".ivy2", ".nuget", ".gem", ".pub-cache", ".hex"),
)
"""Their tools fetch or build them again, so these alone expire. By `name_of`."""
_IN_THE_HOME = (
    *(".cache", ".config", ".local/share", ".local/state", ".pki", ".ccache", ".ipython"),
    *(".npm", ".yarn", ".bun", ".deno", ".cargo", "go", ".m2", ".gradle", ".ivy2", ".sbt"),
    *(".nuget", ".dotnet", ".gem", ".bundle", ".composer", ".pub-cache", ".mix", ".hex"),
)
_HAS_USERS_FILES = "has-your-files"
_CACHE_VARIABLES = (
    *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "PIP_CACHE_DIR"),
    *("UV_CACHE_DIR", "NPM_CONFIG_CACHE", "npm_config_cache", "GOPATH", "GOCACHE", "GOMODCACHE"),
    *("CARGO_HOME", "CARGO_TARGET_DIR", "GRADLE_USER_HOME"),
)


def folder_of(workspace: Path, data_folder: Path) -> Path:
    real = workspace.resolve()
    digest = hashlib.sha256(os.fsencode(real)).hexdigest()[:12]
    return data_folder.resolve() / "sandbox" / f"{real.name[:40]}-{digest}"


def delete(workspace: Path, data_folder: Path) -> None:
    remove(folder_of(workspace, data_folder))


def open_folder(workspace: Path, data_folder: Path) -> Path:
    """Marks it as used. When it is new, deletes the caches of workspaces that are not."""
    folder, oldest = folder_of(workspace, data_folder), time.time() - _CACHE_DAYS * 86_400
    if not folder.exists():
        for other in folder.parent.glob("*/"):
            with suppress(OSError):
                if other.stat().st_mtime < oldest and not (other / _HAS_USERS_FILES).exists():
                    for cache in [path for name in _CACHES for path in other.glob(f"home+{name}*")]:
                        remove(cache)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.utime(folder)
    return folder


def never_expire(folder: Path) -> None:
    (folder / _HAS_USERS_FILES).touch()


def remove(folder: Path) -> None:
    """Also what its owner may not write to, as Go's modules and an overlay's work folder."""
    for parent, folders, _ in os.walk(folder):
        for path in (Path(parent, name) for name in folders):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


class MountPoints:
    """Those in kept folders. To delete one would unmount it for any other command that runs."""

    def __init__(self, folder: Path) -> None:
        self.made = list[Path]()
        self._lock = (folder / "lock").open("a")
        fcntl.flock(self._lock, fcntl.LOCK_SH)

    def remove(self) -> None:
        with self._lock, suppress(BlockingIOError):
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for path in sorted(self.made, reverse=True):
                with suppress(OSError):
                    if os.path.realpath(path.parent) != str(path.parent):
                        continue
                    if path.is_dir() and not path.is_symlink():
                        path.rmdir()
                    elif not path.lstat().st_size:
                        path.unlink()


def writable_folders(view: View, environment: Mapping[str, str]) -> list[Path]:
    """The hidden folders that ordinary tools must write to."""
    caches = [home / name for home in view.homes for name in _IN_THE_HOME]
    caches += [Path(environment[name]) for name in _CACHE_VARIABLES if name in environment]
    caches = [path for path in caches if path.is_absolute() and path not in view.private]
    return [path for path in dict.fromkeys([*view.temporary, *caches]) if view.can_replace(path)]


def keep(view: View, folder: Path, environment: Mapping[str, str]) -> None:
    """Side by side, so that no command can put a link in the place of one."""
    for path in writable_folders(view, environment):
        (real := folder / name_of(view, path)).mkdir(exist_ok=True)
        view.replace(path, real, "--bind", str(real))


def temporary_variable(view: View, environment: Mapping[str, str]) -> dict[str, str]:
    """Tools clear out their old temporary folders, and the workspace may lie in one."""
    usual = Path(environment.get("TMPDIR") or "/tmp").resolve()
    if usual == view.workspace or not view.workspace.is_relative_to(usual):
        return {}
    return {"TMPDIR": next(t for t in TEMPORARY if not view.workspace.is_relative_to(t))}


def name_of(view: View, path: Path) -> str:
    """`tmp`, `var+tmp`, `home+.cache`."""
    parts = path.parts[1:]
    if home := next((h.parts for h in view.homes if path.parts[: len(h.parts)] == h.parts), None):
        parts = ("home", *path.parts[len(home) :])
    return "+".join(quote(part) for part in parts)[-200:]
