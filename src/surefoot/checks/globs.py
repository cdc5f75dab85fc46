"""What `protect` takes: `auto`, or a pattern as in .gitignore."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, Field

AUTO = "auto"
"""The tests and the check's configuration."""


def _checked(given: str) -> str:
    glob = given.strip()
    if not glob or glob[0] in "/~" or ".." in glob.split("/") or not glob.isprintable():
        raise ValueError(f"should be {AUTO}, or a pattern inside the workspace, such as tests/**")
    return AUTO if glob.lower() == AUTO else glob


Glob = Annotated[str, Field(max_length=200), AfterValidator(_checked)]


def matches(path: str, globs: Collection[str]) -> bool:
    """A folder stands for all in it, and a bare name is found at any depth."""
    return any(_matches(path.split("/"), glob) for glob in globs)


def _matches(names: list[str], glob: str) -> bool:
    anywhere = [] if "/" in glob.rstrip("/") else ["**"]
    reached = {0}  # How many of the names the parts so far can stand for.
    for part in [*anywhere, *PurePosixPath(glob).parts]:
        if part == "**":
            reached = {*range(min(reached), len(names) + 1)}
        else:
            ahead = (n for n in reached if n < len(names))
            reached = {n + 1 for n in ahead if names[n] == part or fnmatchcase(names[n], part)}
        if not reached:
            return False
    return True
