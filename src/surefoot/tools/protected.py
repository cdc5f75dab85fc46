"""The files that need approval to be read, and the places that need it to be written.

`sweep` imports this after each command, so it needs only the standard library.
"""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from surefoot.tools import repository

RUN_OUTSIDE = frozenset(
    {
        *(".githooks", ".husky", ".pre-commit-config.yaml", ".lefthook", ".lefthook.yml"),
        *("lefthook.yml", "lefthook.yaml", "lefthook-local.yml", ".hg"),
        *(".venv", ".envrc", ".direnv", "mise.toml", ".mise.toml", "mise.local.toml"),
        *(".mcp.json", ".claude", ".codex", ".gemini", ".qwen", ".cursor", ".windsurf", ".kiro"),
        *(".continue", ".roo", ".opencode", "opencode.json", "opencode.jsonc", ".aider.conf.yml"),
        *(".vscode", ".idea", ".zed", ".helix", ".devcontainer", ".devcontainer.json"),
        *(".exrc", ".nvimrc", ".nvim.lua", ".lvimrc", ".dir-locals.el", ".gdbinit", ".lldbinit"),
    }
)
"""In any folder: hooks, and the settings of shells, coding CLIs and editors."""

DEPENDENCIES = frozenset({"node_modules", ".tox", ".nox"})
"""Tools fill and empty these with other people's files. Only repositories count in them."""

SECRET_NAME = re.compile(
    r"(?P<variables>\.env([.-].+)?|.+\.env|\.envrc|\.dev\.vars)"
    r"|[._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.npmrc|credentials(\.json|\.toml)?"
    r"|id_(rsa|dsa|ecdsa|ed25519)[\w-]*(\.bak|\.old)?|.+\.(pem|key|p8|p12|pfx|ppk|jks|keystore)"
    r"|(client_secret|service[-_]account).*\.json",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"(^|[.-])(example|sample|template|dist|defaults|schema)($|\.)")
_FOR_TESTS = re.compile(r"(^|[/._-])(tests?|testing|testdata|fixtures?|spec)($|[/._-])")
_TOKEN_IN_NPMRC = re.compile(rb"(_auth\w*|_password)\s*=\s*(?![\s\"']*\$\{)|://[^/\s]*@")
_SECRET_IN_JSON = re.compile(rb'(key|secret|token|password)"\s*:\s*"[^"]', re.IGNORECASE)
_PUBLIC = re.compile(rb"-----BEGIN (CERTIFICATE|X509|DH PARAM|(RSA |PGP )?PUBLIC)|\APK\x03\x04")


def holds_secrets(real: Path, workspace: Path | None = None) -> bool:
    """Whether it is a file of variables or keys. The keys of a workspace's own tests are not."""
    if not SECRET_NAME.fullmatch(real.name) or _TEMPLATE.search(real.name):
        return False
    if os.path.isdir(real):  # noqa: PTH112
        return False
    content = _start_of(real)
    if holds_variables(real):
        return not content or content != _start_of(real.with_name(".env.example"))
    if workspace and is_for_tests(real.parent, workspace):
        return False
    if real.name == ".npmrc":
        return bool(_TOKEN_IN_NPMRC.search(content))
    if real.suffix == ".json":  # Translations and schemas have such names too.
        return bool(_SECRET_IN_JSON.search(content))
    return b"PRIVATE KEY" in content or not _PUBLIC.search(content)


def holds_variables(path: Path) -> bool:
    named = SECRET_NAME.fullmatch(path.name)
    return bool(named and named["variables"])


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # A pipe would block.
            with path.open("rb") as file:
                return file.read(2**20)
    return b""


def is_for_tests(real: Path, workspace: Path) -> bool:
    inside = real.is_relative_to(workspace)
    return inside and bool(_FOR_TESTS.search(real.relative_to(workspace).as_posix()))


def runs_outside(real: Path, workspace: Path) -> bool:
    """Whether what is written there is later run, or obeyed, with the user's rights."""
    steps = [path for path in (real, *real.parents) if path.parent.is_relative_to(workspace)]
    places = list(pointed_to(workspace, ()))
    for step in steps:
        folder, names = step.parent, {step.name}
        with suppress(OSError):
            names.update(os.listdir(folder))  # noqa: PTH208
        if step.name == ".git" or repository.is_git_folder(str(folder), names):
            return True
        if DEPENDENCIES.isdisjoint(folder.relative_to(workspace).parts):
            ours = names_in(str(folder), names, [os.path.realpath(Path.home())])
            if step.name in ours or (folder != workspace and is_virtualenv(str(folder), names)):
                return True
            places += pointed_to(folder, [*ours, ".git/hooks"]) if ours or ".git" in names else ()
    targets = (os.path.realpath(place) for place in places)
    return any(real.is_relative_to(to) and not workspace.is_relative_to(to) for to in targets)


def is_virtualenv(folder: str, names: Collection[str]) -> bool:
    marked = "pyvenv.cfg" in names or "conda-meta" in names or folder.endswith("/venv")
    return marked and "bin" in names


def names_in(folder: str, names: Collection[str], homes: Collection[str]) -> set[str]:
    """Those of a folder's entries whose content runs outside, git's own files aside."""
    found = set(RUN_OUTSIDE.intersection(names))
    if folder in homes:
        found.update(name for name in names if name.startswith(".") or name == "bin")
    if "pyvenv.cfg" in names:
        found.add("pyvenv.cfg")
        found.update({"bin", "lib"}.intersection(names) if "bin" in names else ())
    if "venv" in names and os.path.islink(f"{folder}/venv"):  # noqa: PTH114
        found.add("venv")
    return found


def pointed_to(folder: Path, names: Collection[str]) -> Iterator[Path]:
    """What git's settings name from here, and the links among those and the entries `names`."""
    named = list(repository.named_by_settings(top)) if (top := repository.top_of(folder)) else []
    yield from named
    yield from links_among([*named, *(folder / name for name in names)])


def links_among(places: Collection[Path]) -> Iterator[Path]:
    """A hook is often a link to a script in the project."""
    for place in places:
        with suppress(OSError):
            if place.is_symlink():
                yield place
            if not (place / "pyvenv.cfg").exists():
                yield from filter(Path.is_symlink, place.iterdir())
