"""Which workers are alive, on one machine."""

from collections.abc import Collection

from filelock import FileLock, Timeout

from surefoot.store.database import Database
from surefoot.store.transaction import NOBODY


class Liveness:
    """A worker is alive while it holds its lock file, which the system frees the moment it dies."""

    def __init__(self, database: Database) -> None:
        self.id = database.client
        self._folder = database.home / "workers"
        self._lock = FileLock(self._folder / self.id, thread_local=False)

    async def enter(self) -> None:
        self._lock.acquire()

    async def leave(self) -> None:
        self._lock.release()
        (self._folder / self.id).unlink(missing_ok=True)

    def alive(self, holder: str | None) -> bool:
        """A run with no holder is in the queue, which is alive while any worker takes from it."""
        if holder is None or holder == NOBODY:
            return False
        return holder == self.id or self._locked(holder)

    async def refresh(self) -> None:
        """Bring `alive` up to date."""

    async def dead_among(self, workers: Collection[str]) -> list[str]:
        return [worker for worker in workers if not self.alive(worker)]

    def unbroken_since(self, moment: float) -> bool:
        """Whether nobody can have taken this worker for dead since then."""
        return True

    def _locked(self, worker: str) -> bool:
        try:
            with FileLock(self._folder / worker, blocking=False):
                (self._folder / worker).unlink(missing_ok=True)
        except Timeout:
            return True
        return False
