"""The packages that the user has downloaded already, so that tests can run with no network."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from surefoot.tools.sandbox.kept import name_of, remove
from surefoot.tools.sandbox.view import View

# Each is a variable that may move the folder, its default, and what is wanted inside.
_DEPENDENCIES = (
    ("GOPATH", "go", "pkg/mod"),
    ("GOMODCACHE", "go/pkg/mod", ""),
    ("CARGO_HOME", ".cargo", "registry"),
    ("CARGO_HOME", ".cargo", "git"),
    ("", ".m2", "repository"),
    ("", ".m2", "wrapper"),
    ("", ".nuget", "packages"),
    ("XDG_CACHE_HOME", ".cache", "node/corepack"),
)
# Their tools take a lock in these, so read-only will not do.
_LOCKED_DEPENDENCIES = (
    ("GRADLE_USER_HOME", ".gradle", "caches/modules-2"),
    ("GRADLE_USER_HOME", ".gradle", "wrapper"),
    ("XDG_CACHE_HOME", ".cache", "uv"),
    ("UV_CACHE_DIR", ".cache/uv", ""),
    ("", ".npm", "_cacache"),
)
# Downloads are filed under the mirror that they came from.
_MIRROR_SETTINGS = (
    ("CARGO_HOME", ".cargo", "config.toml"),
    ("CARGO_HOME", ".cargo", "config"),
    ("XDG_CONFIG_HOME", ".config", "go/env"),
    ("", ".m2", "settings.xml"),
    ("XDG_CONFIG_HOME", ".config", "uv/uv.toml"),
)
_MAY_BE_SECRET = re.compile(rb"token|passw|passphrase|secret|auth|key|header|\[env|@|\?\w+=", re.I)


def show(
    view: View, scratch: Path, environment: Mapping[str, str], bwrap: str, *, online: bool
) -> None:
    """A command's own downloads go in a layer above the user's, which never change."""
    folder = scratch.parent

    def existing(*table: tuple[str, str, str]) -> list[Path]:
        home = Path(environment.get("HOME") or Path.home()).resolve()
        paths = [home / (environment.get(name) or usual) / part for name, usual, part in table]
        found = [path for path in dict.fromkeys(paths) if os.access(path, os.R_OK)]
        return [p for p in found if view.can_replace(p) and not view.may_be_planted(p)]

    for file in existing(*_MIRROR_SETTINGS):
        if file.is_file() and not _MAY_BE_SECRET.search(file.read_bytes()):
            view.show(file)
    for path in existing(*_DEPENDENCIES, *_LOCKED_DEPENDENCIES):
        if folder.is_relative_to(path.resolve()):
            continue
        if _has_overlays(bwrap, folder.parent, path):
            (layer := folder / name_of(view, path)).mkdir(exist_ok=True)
            view.replace(path, layer, *_overlay(path, layer, tempfile.mkdtemp(dir=scratch)))
        elif not online and path in existing(*_DEPENDENCIES):
            view.show(path)  # Online, a read-only cache would fail every new download.


def _overlay(source: Path, layer: Path, work: str) -> tuple[str, ...]:
    return "--overlay-src", str(source.resolve()), "--overlay", str(layer), work


@cache
def _has_overlays(bwrap: str, folder: Path, source: Path) -> bool:
    """They need bubblewrap 0.11, and file systems that allow them."""
    trial = Path(tempfile.mkdtemp(dir=folder))
    overlay = _overlay(source, Path(tempfile.mkdtemp(dir=trial)), tempfile.mkdtemp(dir=trial))
    command = [bwrap, "--unshare-all", "--ro-bind", "/", "/", *overlay, str(trial), "/bin/true"]
    failed = subprocess.run(command, capture_output=True, check=False).returncode
    remove(trial)
    return not failed
