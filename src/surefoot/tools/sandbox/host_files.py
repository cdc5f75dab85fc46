"""What ordinary commands need of the hidden folders: toolchains, a repository, name servers.

Earlier commands could write to the workspace, so nothing found there is taken at its word.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from surefoot.tools.repository import git, top_of
from surefoot.tools.sandbox.view import View, links_to

_SIGNS_OF_A_PREFIX = ("lib", "libexec", "shims")
# No link leads to these from a folder on the PATH.
_IN_THE_HOME = (".local/lib", ".local/share/uv/python", ".rustup", ".tool-versions", ".volta/tools")
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")


def show_programs(view: View, path: Iterable[str], first: Path) -> None:
    """Those on the PATH, each with its installation and whatever that links to."""
    folders = [view.workspace / folder for folder in dict.fromkeys(path)]
    venvs = [view.workspace / name / "bin" for name in (".venv", "venv")]
    programs = [first, Path(sys.executable), *(each / "python" for each in (*folders, *venvs))]
    for folder in folders:
        if not view.may_be_planted(folder):
            view.show(folder)
            view.show(_installation(view, folder.resolve()) or folder)
            programs += _links_in(view, folder.resolve())
    for program in programs:  # It grows: a tool's own venv links to a Python elsewhere.
        if not (os.access(program, os.X_OK) and program.is_file()):
            continue
        real = program.resolve()
        is_python = real.parent.name == "bin" and real.name.startswith(("python", "pypy"))
        if view.may_be_planted(program) and not is_python:
            continue
        for place in (*links_to(program), real):
            if view.access(place) == "hidden" and (whole := _installation(view, place.parent)):
                view.show(whole)
                programs.append(whole / "bin" / "python")
        view.show(program)
    for home in view.homes:
        for name in _IN_THE_HOME:
            if not view.may_be_planted(home / name):
                view.show(home / name)


def _installation(view: View, folder: Path) -> Path | None:
    """`~/.pyenv` for its shims, but not `~/.cargo` for its `bin`, which lies beside a token."""
    if modules := [each for each in (folder, *folder.parents) if each.name == "node_modules"]:
        return modules[-1]
    prefix = folder.parent
    if folder.name not in ("bin", "shims") or prefix.name == ".local" or prefix in view.private:
        return None
    signs = (os.access(prefix / sign, os.F_OK) for sign in _SIGNS_OF_A_PREFIX)
    return prefix if any(signs) else None


def _links_in(view: View, folder: Path) -> Iterator[Path]:
    """Of the hundreds in a system folder, only those that name a hidden place."""
    private = any(map(folder.is_relative_to, view.private))
    homes = tuple(f"{home}/" for home in view.homes)
    with suppress(OSError), os.scandir(folder) as entries:
        for link in filter(os.DirEntry[str].is_symlink, entries):
            if private or os.readlink(link).startswith(homes):  # noqa: PTH115
                yield Path(link)


def show_repository(view: View) -> Path | None:
    """The one around the workspace, read-only. Gives a worktree's or submodule's git folder."""
    top = top_of(view.workspace)
    if top is None or top in view.private:
        return None
    view.show(top)
    with suppress(OSError, ValueError, RuntimeError):
        if not (marker := top / ".git").is_file():
            return None
        own = (top / marker.read_text().removeprefix("gitdir:").strip()).resolve()
        if not view.in_workspace(own) and (shared := _git_folder(own, top)):
            view.grant(shared, "write" if view.access(top) == "write" else "read")
            return shared
    return None


def _git_folder(own: Path, top: Path) -> Path | None:
    """The folder with the objects, provided that `own` points back at `top`."""
    if own.parent.name == "worktrees":
        marker = own / (own / "gitdir").read_text().strip()
        return own.parent.parent if marker.resolve() == top / ".git" else None
    named = re.search(r'^\s*worktree = "?(.*?)"?$', (own / "config").read_text(), re.MULTILINE)
    return own if named and (own / named[1]).resolve() == top else None


def git_identity(workspace: Path) -> dict[str, str]:
    """Settings that let a command commit, since `~/.gitconfig` may hold tokens and is hidden."""
    found = git(workspace, "config", "--null", "--get-regexp", r"^user\.(name|email)$") or ""
    settings = (entry.partition("\n") for entry in found.split("\0") if entry)
    return {key: value for key, _, value in settings}


def show_network_settings(view: View, environment: Mapping[str, str]) -> None:
    """systemd keeps the name servers under /run, and a company's certificates may be anywhere."""
    for path in filter(None, ("/etc/resolv.conf", *map(environment.get, _CERTIFICATES))):
        if not view.may_be_planted(Path(path)):
            view.show(Path(path))
