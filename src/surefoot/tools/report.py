"""What is known of a confined command besides its output, which it could forge."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

HOW_TO_OPEN = (
    "To ask the user, name those paths in `allow` of `shell`. "
    "A workflow step needs them in its profile's `writable_paths`."
)


@dataclass
class Report:
    notes: list[str] = field(default_factory=list)
    """To follow its output."""
    warnings: dict[str, str] = field(default_factory=dict)
    """For the user. Each holds as long as the path that is its key exists."""
    failure: str = ""
    """Why it did not do what its exit code says."""

    def warn(self, about: Path, warning: str) -> None:
        self.warnings[_printable(str(about))] = _printable(warning)
        self.notes.append(warning)

    def fail(self, about: Path, warning: str) -> None:
        self.warn(about, warning)
        self.notes.append(HOW_TO_OPEN)
        self.failure = self.failure or _printable(f"{warning} {HOW_TO_OPEN}")

    def text(self) -> str:
        return _printable("".join(f"\n[{note}]" for note in dict.fromkeys(self.notes)))


def listed(paths: Collection[Path], folder: Path) -> str:
    names = sorted(path.relative_to(folder) if folder in path.parents else path for path in paths)
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(map(str, names[:5])) + more


def _printable(text: str) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(text).decode(errors="replace")
