"""What a CLI with no sandbox of ours is told to leave alone, by its own rules."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from surefoot.settings.environment import data_folder
from surefoot.tools import protected, repository
from surefoot.tools.sandbox import is_off, made_readable
from surefoot.tools.scan import KERNEL_FOLDERS, scan
from surefoot.tools.sweep import Sweep, identity
from surefoot.workflows.drivers.job import Job


@dataclass(frozen=True)
class Protection:
    folder: Path
    places: list[Path]
    """Their content runs outside. One may be a link, absent, or where a link leads."""
    secrets: list[Path]
    """Real files, also in the repository around the folder."""

    @classmethod
    def of(cls, job: Job) -> Self | None:
        """None where our sandbox protects them, or the user has turned it off."""
        if job.sandbox or job.trusted or is_off():
            return None
        folder, data = job.folder.resolve(), data_folder().resolve()
        # Git is asked, since a Codex that was killed leaves an empty `.git`, even in /tmp.
        up = repository.git(folder, "rev-parse", "--show-cdup") or ""
        top = (folder / up.strip()).resolve()
        with scan({folder, top}, {*KERNEL_FOLDERS, str(data), str(folder)}, _homes()) as found:
            files = [path for path in found.maybe_secret if os.path.isfile(path)]  # noqa: PTH113
            secrets = {path.resolve() for path in files if protected.holds_secrets(path, top)}
        named = [path for each in found.repositories for path in repository.named_by_settings(each)]
        named += list(protected.links_among([*named, *found.places]))
        places = {place for place in (*found.places, data) if folder in place.parents}
        places |= {Path(os.path.realpath(path)) for path in named}
        shown = {os.path.realpath(path) for at in (folder, top) for path in made_readable(at)}
        return cls(
            folder,
            sorted(place for place in places if not folder.is_relative_to(place)),
            sorted(x for x in secrets if not any(map(x.is_relative_to, shown))),
        )

    @contextmanager
    def sweep(self, kept_in: Path | None) -> Iterator[Sweep]:
        """What sets new places aside. The CLI must not write to its `store`."""
        store = Path(mkdtemp(prefix="protected-", dir=kept_in)).resolve()
        sweep = Sweep(self.folder, store, [self.folder], homes=_homes(), writable=[self.folder])
        sweep.skipped = {*KERNEL_FOLDERS, str(data_folder().resolve())}
        sweep.named, sweep.known = self.places, set(map(identity, self.places))
        try:
            yield sweep
        finally:
            with suppress(OSError):  # Unless it holds something.
                store.rmdir()


def _homes() -> set[str]:
    return {os.path.realpath(Path.home())}
