"""Why one call of a file tool needs approval. Each is a `Tool.risk` for a tool with a `path`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from surefoot.kernel.run import Run
from surefoot.tools.protected import holds_secrets, runs_outside
from surefoot.tools.workspace import inside, relative


def read_risk(run: Run, arguments: dict[str, Any]) -> str | None:
    path = arguments.get("path", ".")
    if os.path.isfile(inside(run, path)):  # noqa: PTH113 (Path.is_file raises for a long name)
        for name in _names(run, path):
            if is_secret(run, name):
                return f"{relative(run, name)} may hold secrets, which the model would get."
    return None


def write_risk(run: Run, arguments: dict[str, Any]) -> str | None:
    names, file = _names(run, path := arguments["path"]), inside(run, path)
    for name in names:
        # On macOS, .GIT is .git.
        spellings = {name, run.workspace / (shown := relative(run, name)).casefold()}
        if any(runs_outside(each, run.workspace) for each in spellings):
            return f"{shown} is protected: what is written there may later run with your rights."
    if (count := _link_count(file)) > 1 and count > len([*_hard_links(run, file)]):
        return f"{path} is a hard link to a file outside the workspace, which would change too."
    if count and any(is_secret(run, name) for name in names):
        return f"{path} may hold secrets, which would be replaced."
    return None


def edit_risk(run: Run, arguments: dict[str, Any]) -> str | None:
    """Whether an edit matches tells what the file holds."""
    risks = read_risk(run, arguments), write_risk(run, arguments)
    return "\n".join(filter(None, risks)) or None


def is_secret(run: Run, file: Path) -> bool:
    return holds_secrets(file, run.workspace)


def linked_secrets(run: Run) -> set[tuple[int, int]]:
    """The device and inode of each file that holds secrets and has another name."""
    return {inode(file) for file in _linked_files(run) if is_secret(run, file)}


def inode(file: Path) -> tuple[int, int]:
    return (found := file.stat()).st_dev, found.st_ino


def _names(run: Run, path: str) -> list[Path]:
    """The file as it was named, as it really is, and under its other names in the workspace."""
    named = Path(os.path.normpath(run.workspace / Path(path).expanduser()))
    real = inside(run, path)
    names = [real, named, *(_hard_links(run, real) if _link_count(real) > 1 else ())]
    return [name for name in names if name.is_relative_to(run.workspace)]


def _hard_links(run: Run, file: Path) -> Iterator[Path]:
    wanted = inode(file)
    return (other for other in _linked_files(run) if inode(other) == wanted)


def _linked_files(run: Run) -> Iterator[Path]:
    for folder, _, names in os.walk(run.workspace):
        yield from (file for name in names if _link_count(file := Path(folder, name)) > 1)


def _link_count(file: Path) -> int:
    """0 unless it is a regular file."""
    with suppress(OSError):
        if file.is_file() and not file.is_symlink():
            return file.stat().st_nlink
    return 0
