"""What becomes of each thing that a step left in its worktree: it is merged, kept or a cache."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.copying import Links
from surefoot.workflows.workspace.git import ignored_in
from surefoot.workflows.workspace.merge import Merge
from surefoot.workflows.workspace.moved import MovedFiles

_MAX_LISTED = 20


@dataclass(frozen=True)
class Outcome:
    failure: str | None
    warnings: tuple[str, ...] = ()
    notice: str | None = None


@dataclass(frozen=True)
class Copies:
    """A workspace, and the two copies of it in a worktree."""

    source: Path
    original: Path
    changed: Path
    links: Links
    made_ns: int
    stays_behind: Callable[[Path], bool]


class WorktreeChanges:
    def __init__(self, copies: Copies, outside: Collection[Path]) -> None:
        """`outside`: what the step left above its folder, as names that start with `..`."""
        self._copies, self._source, self._top = copies, copies.source, copies.changed
        self._unlinked = [name for name in copies.links.shared if self._has_lost_a_link(name)]
        self._caches: dict[Path, None] = {}
        self._misplaced = dict.fromkeys(outside)
        self._merge = Merge(copies.original, self._top, self._source, self._comes_back)
        self._moved = MovedFiles(copies.original, self._top, self._merge.changes)

    def bring_back(self, kept: Path) -> Outcome:
        """Merges all or nothing. What must not be lost with the worktree is put in `kept`."""
        files.remove(kept)
        clashes = [name for name in self._merge.conflicts if files.kind(self._top / name)]
        reinstalled = [name for name in self._unlinked if (self._source / name).is_dir()]
        doubtful = [*self._caches] if self._moved.any_deleted else []
        left = (*self._caches, *reinstalled)
        holding = [name for name in left if self._moved.are_in(self._top / name)]
        self._keep({*self._misplaced, *self._unlinked, *doubtful, *holding}, kept)
        if faults := [f"{code} {_listed(x)} {why}" for code, x, why in self._faults(holding) if x]:
            return self._refusal(faults, kept)
        self._keep(clashes, kept)
        self._merge.apply()
        # Tools write the hidden ones unasked, so these are no news.
        visible = [name for name in doubtful if not name.name.startswith((".", "__"))]
        warnings = [
            f"{_listed(names)}{why} This step's version is in {kept}."
            for names, why in (
                (clashes, ", which git ignores, changed in the workspace too."),
                (reinstalled, " is shared, and stays as it was. Install in a task step."),
                (visible, " is not merged, and may hold files that the step deleted."),
            )
            if names
        ]
        fate = f"kept in {kept}" if doubtful else "discarded"
        notice = f"Build output is not merged, and is {fate}: {_listed(self._caches)}."
        return Outcome(None, tuple(warnings), notice if self._caches else None)

    def _faults(self, holding: list[Path]) -> Iterator[tuple[str, Collection[Path], str]]:
        ignored = ignored_in(self._source) if self._merge.conflicts else set[Path]()
        ignored |= {name for name in self._copies.links.shared if (self._source / name).is_dir()}
        conflicts = [x for x in self._merge.conflicts if ignored.isdisjoint((x, *x.parents))]
        conflicts += filter(self._is_torn, self._copies.links.hard)
        yield "[merge_conflict]", conflicts, "changed in the workspace too"
        yield "[not_merged]", self._misplaced, "cannot be written from an item's worktree"
        yield "[not_merged]", holding, "is never merged, and the step moved files into it"
        logs = [name for name in self._unlinked if not (self._source / name).is_dir()]
        links = [*logs, *filter(self._is_our_link, self._merge.changes)]
        yield "[not_merged]", links, "is shared through a link, which cannot be moved or replaced"

    def _refusal(self, faults: list[str], kept: Path) -> Outcome:
        changes, present = self._merge.changes, {*files.walk(self._top, self._comes_back)}
        kept.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in filter(present.__contains__, changes):
            files.link_or_copy(self._top / name, kept / name)
        self._keep(filter(self._is_torn, self._copies.links.hard), kept)
        deleted = _listed([name for name in changes if name not in present])
        return Outcome(
            f"{'; '.join(faults)}, so nothing was merged. "
            f"The files that this step changed are in {kept}. "
            f"{f'It deleted {deleted}. ' if deleted else ''}"
            "Merge them by hand, or retry the item. With `item_isolation: {strategy: none}`, "
            "items work in the workspace itself."
        )

    def _comes_back(self, name: Path) -> bool:
        """Notes what does not."""
        here = self._top / name
        if name in self._unlinked:
            return False
        if files.kind(self._copies.original / name):
            return True
        if self._copies.stays_behind(name):
            if files.kind(here) == "folder":  # And not git's own pointer to the repository.
                self._misplaced[name] = None
            return False
        # A new virtualenv has this folder's path all through it.
        if files.is_cache(here) or files.is_cache(self._source / name) or files.is_virtualenv(here):
            self._caches[name] = None
            return False
        return True

    def _has_lost_a_link(self, name: Path) -> bool:
        original = self._copies.original
        entries = (path.relative_to(original) for path in files.tree(original / name))
        ours = (x for x in entries if _leads_to(original / x) == self._source / x)
        return any(_leads_to(self._top / x) != self._source / x for x in ours)

    def _is_our_link(self, name: Path) -> bool:
        """One that was moved or copied in place of what it leads to."""
        target = _leads_to(self._top / name)
        if not (target and target.is_relative_to(self._source)):
            return False
        return _leads_to(self._copies.original / target.relative_to(self._source)) == target

    def _is_torn(self, name: Path) -> bool:
        """A hard-linked file that one side wrote in place, while the other replaced it."""
        first, here, there = (x / name for x in (self._copies.original, self._top, self._source))
        if first.stat().st_mtime_ns <= self._copies.made_ns:
            return False
        return files.kind(here) == files.kind(there) == "file" and not files.same(here, there)

    def _keep(self, names: Iterable[Path], kept: Path) -> None:
        for name in names:
            there = kept.joinpath(*("_parent" if part == ".." else part for part in name.parts))
            here = Path(os.path.normpath(self._top / name))
            for path in files.tree(here):
                kept.mkdir(mode=0o700, parents=True, exist_ok=True)
                files.link_or_copy(path, there / path.relative_to(here))


def _leads_to(path: Path) -> Path | None:
    return path.readlink() if files.kind(path) == "link" else None


def _listed(names: Collection[Path]) -> str:
    more = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
    shown = (os.fsencode(name).decode(errors="replace") for name in [*names][:_MAX_LISTED])
    return ", ".join(shown) + more
