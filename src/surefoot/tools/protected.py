"""The files that need approval to be read, and the places that need it to be written.

`sweep` imports this, so it needs only the standard library.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from surefoot.tools import repository

RUN_OUTSIDE = frozenset(
    {
        *(".githooks", ".husky", ".pre-commit-config.yaml", ".lefthook", ".lefthook.yml"),
        *("lefthook.yml", "lefthook.yaml", "lefthook-local.yml", ".hg"),
        *(".venv", ".envrc", ".direnv", "mise.toml", ".mise.toml", "mise.local.toml"),
        *(".mcp.json", ".claude", ".codex", ".gemini", ".qwen", ".cursor", ".windsurf", ".kiro"),
        *(".continue", ".roo", ".opencode", "opencode.json", "opencode.jsonc", ".aider.conf.yml"),
        *(".amazonq", ".cline", ".clinerules", ".kilocode", ".trae", ".junie", ".augment"),
        *(".vscode", ".idea", ".zed", ".helix", ".devcontainer", ".devcontainer.json"),
        *(".exrc", ".nvimrc", ".nvim.lua", ".lvimrc", ".dir-locals.el", ".gdbinit", ".lldbinit"),
    }
)
"""In any folder: hooks, and the settings of shells, coding CLIs and editors."""

_RUN_OUTSIDE_IN = {".github": {"hooks", "copilot"}}

DEPENDENCIES = frozenset({"node_modules", ".tox", ".nox", "__pycache__"})
"""Tools fill and empty these, and a search of them would slow every command."""

_SECRET_NAME = re.compile(
    r"(?P<name>(?P<variables>\.env([._-].+)?|.+\.env|env\.local|\.envrc|\.dev\.vars)"
    r"|[._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.npmrc|credentials(\.json|\.toml)?"
    r"|id_(rsa|dsa|ecdsa|ed25519)[\w-]*|.+\.(pem|key|p8|p12|pfx|ppk|jks|keystore)"
    r"|(client_secret|service[-_]account).*\.json|\.secrets|\.?secrets?\.(ya?ml|json|toml))"
    r"(~|[._ -](bak|backup|old|orig|save|copy|tmp|\d+)){0,3}",
    re.IGNORECASE,
)
_SECRET_IN = {
    ".ssh": re.compile(r"(?!config|known_hosts|authorized_keys|.*\.pub$)"),
    ".kube": re.compile(r".*config"),
    ".docker": re.compile(r"config\.json"),
    ".aws": re.compile(r"credentials|config"),
}
"""By the folder's name, how the file's name starts."""
_MAYBE_A_KEY = re.compile(r"[^.]*|.*key(\.txt|\.asc)?", re.IGNORECASE)
_PRIVATE_KEY = re.compile(
    rb"\s*(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File-|AGE-SECRET-KEY-)"
)
_TEMPLATE = re.compile(r"(^|[._-])(example|sample|template|dist|defaults|schema)($|[.~])")
_FOR_TESTS = re.compile(r"(^|[/._-])(tests?|testing|testdata|fixtures?|spec)($|[/._-])")
_TOKEN_IN_NPMRC = re.compile(rb"(_auth\w*|_password)\s*=\s*(?![\s\"']*\$\{)|://[^/\s]*@")
_SECRET_IN_JSON = re.compile(rb'(key|secret|token|password)"\s*:\s*"[^"]', re.IGNORECASE)
_PUBLIC = re.compile(rb"-----BEGIN (CERTIFICATE|X509|DH PARAM|(RSA |PGP )?PUBLIC)|\APK\x03\x04")


def holds_secrets(real: Path, workspace: Path | None = None) -> bool:
    """Whether it is a file of variables or keys. The keys of a workspace's own tests are not."""
    if os.path.isdir(real):  # noqa: PTH112
        return False
    named = None if _TEMPLATE.search(real.name) else _SECRET_NAME.fullmatch(real.name)
    if named and named["variables"]:
        content = _start_of(real)
        return not content or content != _start_of(real.with_name(".env.example"))
    by_folder = real.parent.name in _SECRET_IN and _SECRET_IN[real.parent.name].match(real.name)
    if not (named or by_folder or _PRIVATE_KEY.match(_start_of(real, 100))):
        return False
    if workspace and is_for_tests(real.parent, workspace):
        return False
    return not named or _has_a_secret(named["name"], _start_of(real))


def _has_a_secret(name: str, content: bytes) -> bool:
    if name == ".npmrc":
        return bool(_TOKEN_IN_NPMRC.search(content))
    if name.endswith(".json"):  # Translations and schemas have such names too.
        return bool(_SECRET_IN_JSON.search(content))
    if name.endswith((".yaml", ".yml")):  # A Helm chart's holds only placeholders.
        return b".Values." not in content
    return b"PRIVATE KEY" in content or not _PUBLIC.search(content)


def maybe_secret(folder: str, names: Iterable[str]) -> Iterable[str]:
    """Those of a folder's files that are worth opening before each command."""
    if folder.rpartition("/")[2] in _SECRET_IN:
        return names
    return [name for name in names if _SECRET_NAME.fullmatch(name) or _MAYBE_A_KEY.fullmatch(name)]


def holds_variables(path: Path) -> bool:
    named = _SECRET_NAME.fullmatch(path.name)
    return bool(named and named["variables"])


def _start_of(path: Path, size: int = 2**20) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():  # A pipe would block.
            with path.open("rb") as file:
                return file.read(size)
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
        if folder != workspace and is_virtualenv(str(folder), names):
            return True
        if DEPENDENCIES.isdisjoint(folder.relative_to(workspace).parts):
            ours = names_in(str(folder), names, [os.path.realpath(Path.home())])
            if step.name in ours:
                return True
            places += pointed_to(folder, [*ours, ".git/hooks"]) if ours or ".git" in names else ()
    targets = (os.path.realpath(place) for place in places)
    return any(real.is_relative_to(to) and not workspace.is_relative_to(to) for to in targets)


def places_of(files: Iterable[Path], top: Path, *, secrets: bool = False) -> dict[Path, Path]:
    """Those of a repository's files that are protected, each with its place. One may be absent."""
    named = {os.path.realpath(path) for path in pointed_to(top, [*RUN_OUTSIDE, ".git/hooks"])}
    found = dict[Path, Path]()
    for file in files:
        folder = str(top)
        for name in takewhile(lambda x: x not in DEPENDENCIES, file.parts[len(top.parts) :]):
            if names_in(folder, [name], ()) or f"{folder}/{name}" in named:
                found[file] = Path(folder, name)
                break
            folder = f"{folder}/{name}"
        else:
            if secrets and maybe_secret(str(file.parent), [file.name]) and _is_hidden(file, top):
                found[file] = file
    return found


def _is_hidden(tracked: Path, top: Path) -> bool:
    return (
        os.path.lexists(tracked) and holds_secrets(tracked, top) and not is_for_tests(tracked, top)
    )


def is_virtualenv(folder: str, names: Collection[str]) -> bool:
    marked = "pyvenv.cfg" in names or "conda-meta" in names or folder.endswith("/venv")
    return marked and "bin" in names


def names_in(folder: str, names: Collection[str], homes: Collection[str]) -> set[str]:
    """Those of a folder's entries whose content runs outside, git's own files aside."""
    found = set(RUN_OUTSIDE.intersection(names))
    found.update(_RUN_OUTSIDE_IN.get(folder.rpartition("/")[2], set()).intersection(names))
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
