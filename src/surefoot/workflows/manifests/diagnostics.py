"""What is wrong with a manifest, where, and what to do about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from surefoot.text.yaml_reader import FieldPath


@dataclass(frozen=True)
class Finding:
    """A fault within one resource, wherever that came from."""

    path: FieldPath
    code: str
    message: str
    fix: str
    refuses: bool = True


@dataclass(frozen=True)
class Diagnostic:
    file: str | None
    """None, like `line`, if the fault is in a stored resource."""
    line: int | None
    resource: str | None
    field_path: str
    code: str
    message: str
    fix: str

    def __str__(self) -> str:
        source = f"{self.file}:{self.line}" if self.file else "stored"
        place = " ".join(filter(None, (source, self.resource, self.field_path)))
        return f"{place}: [{self.code}] {self.message} {self.fix}".rstrip()


def dotted(path: FieldPath) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)[1:]


def field_name(kind: str, path: FieldPath) -> str:
    """A field's name in tables: no indexes, and a step of a chain is a step like any other."""
    keys = (part for part in path if isinstance(part, str) and part != "chain_steps")
    return ".".join((kind, *keys))


def walk(value: object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, object]]:
    yield path, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, (*path, key))


def suggestion(written: str, known: Iterable[str], otherwise: str) -> str:
    close = get_close_matches(written, list(known), n=1, cutoff=0.75)
    return f"Did you mean `{close[0]}`?" if close else otherwise
