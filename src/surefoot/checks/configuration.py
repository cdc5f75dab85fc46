"""The files that say what a check runs, and the part of each that does."""

import configparser
import json
import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath

RUNNERS = ("pytest", "unittest", "jest", "vitest", "go", "cargo")

_SHARED = ("pyproject.toml", "setup.cfg", "tox.ini", "package.json", "Cargo.toml")
# Beside those that are named after their program, as ruff.toml and .eslintrc.json are.
_OTHERS = {
    "pytest": r"\.coveragerc|pytest\.py|pytest/__(init|main)__\.py|(site|user)customize\.py",
    "unittest": r"unittest\.py|unittest/__(init|main)__\.py|(site|user)customize\.py",
    "jest": r"jest\.setup\..*|setupTests\..*",
    "vitest": r"vitest\.(setup|workspace)\..*|setupTests\..*|vite\.config\..*",
    "cargo": r"\.cargo/config(\.toml)?",
    "make": r"GNUmakefile|[Mm]akefile|.*\.mk",
    "just": r"\.?[Jj]ustfile",
    "nox": r"noxfile\.py",
    "tsc": r"tsconfig.*\.json",
    "npm": r"\.npmrc",
}
_ABOUT_CHECKING = re.compile(r"test|spec|check|verif|valid|lint|grade|(?<![a-z])ci(?![a-z])", re.I)
_SCRIPTS = ("", ".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl")


def words_of(command: str) -> set[str]:
    """Among them are its programs and its scripts."""
    words = {word.removeprefix("./") for word in re.findall(r"[\w./-]+", command)}
    return words | {word.rpartition("/")[2] for word in words}


class Configuration:
    def __init__(self, words: Collection[str]) -> None:
        """`words`: those of the command, and the test runners that it starts."""
        self._words = words
        programs = "|".join(word for word in words if re.fullmatch(r"[a-z]\w+", word)) or "(?!)"
        named = rf"\.?({programs})(\.(ini|toml|cfg|config\..*)|rc(\..*)?)|\.({programs})(ignore)?"
        others = (_OTHERS[word] for word in words if word in _OTHERS)
        self._own = re.compile(rf"(.*/)?({'|'.join([named, *others])})")

    def includes(self, path: str) -> bool:
        return PurePosixPath(path).name in _SHARED or self._is_own(path)

    def settings(self, path: str, content: bytes) -> object:
        """What the check reads of the file. False if nothing, as in a list of dependencies."""
        name, text = PurePosixPath(path).name, content.decode(errors="replace")
        if self._is_own(path):
            return text.splitlines() or [""]
        with suppress(ValueError, AttributeError, TypeError, RecursionError, configparser.Error):
            match name:
                case "pyproject.toml":
                    return self._sections(tomllib.loads(text).get("tool", {}))
                case "package.json":
                    return self._package(json.loads(content))
                case "Cargo.toml":
                    return "cargo" in self._words and _targets(tomllib.loads(text))
                case _:
                    (parser := configparser.RawConfigParser(strict=False)).read_string(text)
                    return self._sections({k: dict(v) for k, v in parser.items()})
        return text

    def _is_own(self, path: str) -> bool:
        """A file that the command names may be the work itself, as in `python app.py`."""
        file = PurePosixPath(path)
        named = path in self._words or file.name in self._words
        checks = file.suffix in _SCRIPTS and _ABOUT_CHECKING.search(path)
        return bool(self._own.fullmatch(path) or (named and checks))

    def _sections(self, sections: dict[str, object]) -> dict[str, object]:
        programs = {*self._words, *["coverage"] * ("pytest" in self._words)} - {
            "uv",
            "poetry",
            "pdm",
        }
        return {k: v for k, v in sections.items() if programs & set(re.split(r"[:.-]", k)[:2])}

    def _package(self, package: dict[str, dict[str, str]]) -> dict[str, object]:
        scripts, due = package.get("scripts", {}), {*self._words}
        if not due & {"npm", "pnpm", "yarn", "bun", "jest", "vitest"}:
            return {}
        found = self._sections({k: v for k, v in package.items() if k != "scripts"})
        while due:  # A script may run others.
            for name in (f"{when}{word}" for word in [due.pop()] for when in ("", "pre", "post")):
                if name in scripts and f"scripts.{name}" not in found:
                    found[f"scripts.{name}"] = scripts[name]
                    due.update(re.findall(r"[\w:.-]+", scripts[name]))
        return found


def _targets(manifest: dict[str, dict[str, object]]) -> list[object]:
    tables = [manifest.get("lib", {}), manifest.get("package", {})]
    switches = [
        t[key] for t in tables for key in ("test", "doctest", "harness", "autotests") if key in t
    ]
    return [*switches, *manifest.get("test", ())]
