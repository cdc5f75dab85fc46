"""What the user should know of a job, which is a top-level run and all that it started."""

from collections.abc import Iterable

from surefoot.kernel import events as e
from surefoot.store.records import Entry


def warnings_of(entries: Iterable[Entry]) -> list[str]:
    """Of the latest job. Whichever of its runs spoke last on a subject has the word."""
    by_subject: dict[str, tuple[str, ...]] = {}
    for entry in entries:
        match entry.event:
            case e.Started(parent=None):  # No child outlives its parent, so the rest is this job's.
                by_subject.clear()
            case e.Warned(warnings, subject):
                by_subject[subject] = warnings
            case _:
                pass
    return list(dict.fromkeys(each for warnings in by_subject.values() for each in warnings))
