"""An item's own copy of the workspace, which is merged back when its step ends."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from surefoot.tools.protected import pointed_to, runs_outside
from surefoot.tools.sandbox import Sandbox
from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.copying import copy_workspace
from surefoot.workflows.workspace.git import GitFailed, git, head, ignored_in, repository_of
from surefoot.workflows.workspace.merge import Merge

_MAX_LISTED = 20


@dataclass(frozen=True)
class Outcome:
    failure: str | None
    warnings: tuple[str, ...]


class Worktree:
    def __init__(self, workspace: Path, place: Path, data_folder: Path) -> None:
        """`place` is a folder that holds nothing else."""
        top = repository_of(workspace)
        self._source = top if top and top != Path.home() else workspace
        self._place, self._data_folder = place, data_folder.resolve()
        self._top = place / (self._source.name or "root")
        self.folder = self._top / workspace.relative_to(self._source)
        """What stands for the workspace."""
        self._original = place / "original.d"
        """The same files as they were at first. It is made last and removed first."""
        self._links = place / "shared.txt"

    @property
    def exists(self) -> bool:
        return self._original.exists()

    def create(self, logs: Collection[Path]) -> None:
        """One that an interrupted step left is kept. All items share the `logs`."""
        if self.exists:
            return
        self.remove()
        (draft := self._place / "draft.d").mkdir(mode=0o700, parents=True)
        if repository_of(self._source) == self._source and head(self._source):
            with suppress(GitFailed):  # A repository that is read-only, say. A copy will do.
                git(self._source, "worktree", "add", "--detach", "--no-checkout", str(self._top))
                git(self._top, "read-tree", "HEAD")
        self.folder.mkdir(parents=True, exist_ok=True)
        inside = self.folder.relative_to(self._top)
        shared = copy_workspace(self._source, draft, {inside / x for x in logs}, self._stays_behind)
        for name in files.walk(draft):
            files.copy(draft / name, self._top / name)
        self._links.write_bytes(b"\0".join(map(os.fsencode, shared)))
        draft.rename(self._original)

    def shared(self) -> dict[Path, Path]:
        """What is not copied, by its place here and in the workspace."""
        names = map(os.fsdecode, filter(None, self._links.read_bytes().split(b"\0")))
        return {self._top / name: self._source / name for name in names}

    def reachable_in(self, sandbox: Sandbox) -> Sandbox:
        """With each file as writable as it would be in the workspace, the shared ones too."""
        # A hook that links to a script leads to the workspace's copy, which a merge would replace.
        hooks = (Path(os.path.realpath(x)) for x in pointed_to(self._source, [".git/hooks"]))
        inside = [x.relative_to(self._source) for x in hooks if self._source in x.parents]
        sandbox = sandbox.showing(*(self._top / x for x in inside if ".git" not in x.parts))
        for here, there in self.shared().items():
            protected = files.is_virtualenv(there) or runs_outside(there, self._source)
            if protected or not sandbox.may_write(here):
                sandbox = sandbox.showing(there)
                continue
            if not there.exists():  # A log with no line yet. Only what exists can be mounted.
                there.touch()
            sandbox = sandbox.showing(writable=[there])
        return sandbox

    def python_path(self) -> list[str]:
        """Without it, an editable install in a shared virtualenv would import the workspace."""
        found = list[Path]()
        for venv in filter(files.is_virtualenv, self.shared().values()):
            for file in filter(Path.is_file, venv.glob("lib/*/site-packages/*.pth")):
                found += map(Path, file.read_text(errors="replace").splitlines())
                found += [venv.parent] if file.name.startswith("__editable__") else []
        ours = (path for path in found if path.is_relative_to(self._source))
        return [str(self._top / path.relative_to(self._source)) for path in ours]

    def merge(self, kept: Path) -> Outcome:
        """What cannot be merged is copied to the folder `kept`."""
        merge = Merge(self._original, self._top, self._source, self._comes_back)
        ignored = ignored_in(self._source) if merge.conflicts else set[Path]()
        ignored |= {x.relative_to(self._source) for x in self.shared().values() if x.is_dir()}
        conflicts = [x for x in merge.conflicts if ignored.isdisjoint((x, *x.parents))]
        warnings = [*self._stray_commit()]
        if conflicts:
            deleted = self._keep(merge.changes, kept)
            failure = (
                f"[merge_conflict] {_listed(conflicts)} changed in the workspace too, so nothing "
                f"was merged. The files that this step changed are in {kept}. "
                f"{f'It deleted {_listed(deleted)}. ' if deleted else ''}"
                "Merge them by hand, or retry the item."
            )
            return Outcome(failure, tuple(warnings))
        if clashes := [name for name in merge.conflicts if files.kind(self._top / name)]:
            self._keep(clashes, kept)
            warnings.append(
                f"{_listed(clashes)}, which git ignores, changed in the workspace too. "
                f"This step's version is in {kept}."
            )
        merge.apply()
        return Outcome(None, tuple(warnings))

    def remove(self) -> None:
        if self.exists:
            self._original.rename(self._place / "removed.d")
        files.remove(self._place)
        with suppress(GitFailed):
            git(self._source, "worktree", "remove", "--force", "--force", str(self._top))

    def _stays_behind(self, name: Path) -> bool:
        there = self._source / name
        return there == self._data_folder or (name.name == ".git" and os.path.lexists(there))

    def _comes_back(self, name: Path) -> bool:
        here = self._top / name
        if self._stays_behind(name) or files.is_cache(here) or files.is_cache(self._source / name):
            return False
        # A new virtualenv has this folder's path all through it.
        return files.is_virtualenv(self._original / name) or not files.is_virtualenv(here)

    def _keep(self, names: Collection[Path], kept: Path) -> list[Path]:
        """Returns those that the step has deleted."""
        files.remove(kept)
        kept.mkdir(mode=0o700, parents=True)
        present = {*files.walk(self._top, self._comes_back)}
        for name in filter(present.__contains__, names):
            files.copy(self._top / name, kept / name)
        return [name for name in names if name not in present]

    def _stray_commit(self) -> Iterator[str]:
        if (self._top / ".git").is_file() and (known := head(self._source)):
            with suppress(GitFailed):
                if last := git(self._top, "rev-list", "-1", "HEAD", "--not", known, "--glob=*/*"):
                    yield (
                        f"The step's commit {last.decode()[:12]} is on no branch. "
                        "A merge brings its files, and commits nothing."
                    )


def _listed(names: list[Path]) -> str:
    more = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
    shown = (os.fsencode(name).decode(errors="replace") for name in names[:_MAX_LISTED])
    return ", ".join(shown) + more
