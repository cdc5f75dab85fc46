"""The temporary folders and caches of a workspace's commands: real folders in the data folder."""

import hashlib
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from surefoot.tools.sandbox.view import TEMPORARY, View
from surefoot.tools.sweep import KEPT_DAYS, remove

_CACHES = (
    *(".cache", ".config", ".local/share", ".local/state", ".pki", ".ccache", ".ipython"),
    *(".npm", ".yarn", ".bun", ".deno", ".cargo", "go", ".m2", ".gradle", ".ivy2", ".sbt"),
    *(".nuget", ".dotnet", ".gem", ".bundle", ".composer", ".pub-cache", ".mix", ".hex"),
)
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
    """Marks it as used, and deletes what is old: in it, and when it is new, beside it."""
    folder, oldest = folder_of(workspace, data_folder), time.time() - KEPT_DAYS * 86_400
    if not folder.exists():
        for other in folder.parent.glob("*/"):
            with suppress(OSError):
                if other.stat().st_mtime < oldest:
                    remove(other)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.utime(folder)
    for entry in (*folder.glob("*tmp/*"), *folder.glob("dev+shm/*")):
        with suppress(OSError):
            if _unchanged_since(entry, oldest):
                remove(entry)
    return folder


def _unchanged_since(path: Path, oldest: float) -> bool:
    """By ctime, since `mv` keeps a file's mtime."""
    inside = path.rglob("*") if _is_folder(path) else ()
    return all(each.lstat().st_ctime < oldest for each in chain([path], inside))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def writable_folders(view: View, environment: Mapping[str, str]) -> list[Path]:
    """The hidden folders that ordinary tools must write to."""
    caches = [home / name for home in view.homes for name in _CACHES]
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
    home = next((home for home in view.homes if path.is_relative_to(home)), None)
    parts = ("home", *path.relative_to(home).parts) if home else path.parts[1:]
    return "+".join(quote(part) for part in parts)[-200:]
