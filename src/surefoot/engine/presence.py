"""A worker is alive while it holds its lock file, which the system frees the moment it dies."""

from pathlib import Path

from filelock import FileLock, Timeout

from surefoot.kernel.model import new_id


class Presence:
    def __init__(self, home: Path) -> None:
        self.id = new_id("worker")
        self._folder = home / "workers"
        self._lock = FileLock(self._folder / self.id, thread_local=False)
        self._lock.acquire()

    def alive(self, worker: str | None) -> bool:
        if worker == self.id:
            return True
        path = self._folder / (worker or "nobody")
        try:
            with FileLock(path, blocking=False):
                path.unlink(missing_ok=True)
        except Timeout:
            return True
        return False

    def leave(self) -> None:
        self._lock.release()
        (self._folder / self.id).unlink(missing_ok=True)
