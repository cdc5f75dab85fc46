"""The files that a command only appends to. Items can share one, and none loses a line."""

import re
import shlex
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise
from pathlib import Path

from surefoot.tools.protected import holds_secrets, runs_outside
from surefoot.workflows.workspace.git import git, repository_of

_APPENDS = (">>", "&>>")
_REPLACES = (">", ">|", "&>", "tee")
_MOVES = ("mv", "rm", "sed", "gzip", "tar")
_SEPARATORS = (";", "&&", "||", "|", ">>", ">", ")")
_FIXED_NAME = re.compile(r"(?!\d+$)[\w./ -]+")


def logs_of(command: str, workspace: Path) -> list[Path]:
    """Relative to the workspace. One that is missed is merged like any other file."""
    words = _words(command)
    if {"cd", "pushd"}.intersection(words):
        return []
    appended, replaced = (
        {Path(name) for how, name in pairwise(words) if how in ways and _FIXED_NAME.fullmatch(name)}
        for ways in (_APPENDS, _REPLACES)
    )
    only_appended = appended - replaced - {*_moved(command)}
    return [name for name in only_appended if _may_be_shared(name, workspace)]


def _moved(command: str) -> Iterator[Path]:
    """What it would take for the file itself, where a shared one is a link."""
    for line in command.splitlines():
        for _, words in groupby(_words(line), _SEPARATORS.__contains__):
            yield from map(Path, dropwhile(lambda word: word not in _MOVES, words))


def _words(command: str) -> list[str]:
    relative = re.sub(r"\{(workspace_root|source_tree)\}/", "./", command)
    lexer = shlex.shlex(re.sub(r"\btee +-a\b", ">>", relative), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:  # A lone quote in a here-document.
        return []


def _may_be_shared(name: Path, workspace: Path) -> bool:
    file = workspace / name
    if name.is_absolute() or file.resolve() != file or file.is_dir():
        return False
    if holds_secrets(file, workspace) or runs_outside(file, workspace):
        return False
    return not (repository_of(workspace) and git(workspace, "ls-files", "--", str(name)))
