"""Which files hold secrets from a workspace's commands."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from surefoot.tools import protected, repository
from surefoot.tools.sandbox.view import View
from surefoot.tools.scan import Scan, scan
from surefoot.tools.sweep import Sweep


class SecretFiles:
    """It remembers, in the workspace's folder `store`, what it hid and what commands made."""

    def __init__(self, store: Path) -> None:
        self._hidden_record, self._made_record = store / "hidden.json", store / "made.json"
        self._hidden, self._made = _read(self._hidden_record), _read(self._made_record)
        self._is_any_open = False

    def are_secret(self, files: Iterable[Path], top: Path) -> Iterator[Path]:
        for file in files:
            is_users = _version(file) not in self._made
            if _inode(file) in self._hidden or (is_users and protected.holds_secrets(file, top)):
                yield from filter(os.path.isfile, [file])

    def to_hide(self, view: View, found: Scan, shown: Collection[Path], sweep: Sweep) -> set[Path]:
        """A file that was hidden stays so when its folder is moved, say into `tests`."""
        top, files = view.workspace, {*found.maybe_secret, *map(Path, self._hidden.values())}
        if (around := repository.top_of(top)) and around != top and around not in view.private:
            with scan([around], {*sweep.skipped, str(top)}, sweep.homes) as outside:
                top, files = around, files | outside.maybe_secret
        if self._hidden and (lost := self._hidden.keys() - map(_inode, files)):
            with scan(sweep.roots, sweep.skipped, sweep.homes, whole=True) as whole:
                files |= {file for file in whole.maybe_secret if _inode(file) in lost}
        secrets = {*self.are_secret(files, top)}
        self._hidden = {_inode(file): str(file) for file in secrets}
        _write(self._hidden_record, self._hidden)
        wanted = {path for path in secrets if any(map(path.is_relative_to, sweep.opened))}
        self._is_any_open = bool(wanted)
        reals = {path.resolve() for path in secrets} - {p.resolve() for p in (*wanted, *shown)}
        # A link may be an earlier command's, and lead to a file that programs need.
        return {real for real in reals if top in real.parents and view.access(real) != "hidden"}

    def record_made(self, found: Scan, since_ns: int, line: str) -> None:
        """What a command made is no secret from the next, unless it had secrets to copy.

        The user may write a `.env` meanwhile, so that counts only if the command names it.
        """
        made, before = dict[str, str](), _read(self._made_record)
        for file in found.maybe_secret:
            with suppress(OSError):
                is_new = file.stat().st_ctime_ns >= since_ns and not self._is_any_open
                is_new = is_new and str(file) not in self._hidden.values()
                is_new = is_new and (file.name in line or not protected.holds_variables(file))
                if is_new or _version(file) in before:
                    made[_version(file)] = str(file)
        _write(self._made_record, made)


def _inode(file: Path) -> str:
    with suppress(OSError):
        return f"{(status := file.stat()).st_ino}:{status.st_mtime_ns}"  # Numbers are reused.
    return ""


def _version(file: Path) -> str:
    with suppress(OSError):
        return f"{(status := file.stat()).st_ino}:{status.st_ctime_ns}"
    return ""


def _read(record: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):
        return json.loads(record.read_text())
    return {}


def _write(record: Path, files: dict[str, str]) -> None:
    if files != _read(record):
        (draft := record.with_suffix(f".{os.urandom(4).hex()}")).write_text(json.dumps(files))
        draft.replace(record)
