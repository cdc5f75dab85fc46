"""An item's own copy of the workspace, which is merged back when its step ends."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from surefoot.tools.protected import pointed_to, runs_outside
from surefoot.tools.sandbox import Sandbox
from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.changes import Copies, Outcome, WorktreeChanges
from surefoot.workflows.workspace.copying import Links, copy_workspace
from surefoot.workflows.workspace.git import GitFailed, git, head, names, repository_of


class Worktree:
    def __init__(self, workspace: Path, place: Path, data_folder: Path) -> None:
        """`place` is a folder that holds nothing else."""
        top = repository_of(workspace)
        self._source = top if top and top != Path.home() else workspace
        self._place, self._data_folder = place, data_folder.resolve()
        # As deep as the workspace, so that whatever a step leaves by way of `..` is found.
        self._top = place.joinpath(*"_" * len(self._source.parents), self._source.name or "root")
        self.folder = self._top / workspace.relative_to(self._source)
        """What stands for the workspace."""
        self._original = place / "original.d"
        """The same files as they were at first. It is made last and removed first."""
        self._links, self._hard_links = place / "shared.txt", place / "hard-linked.txt"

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
        links = copy_workspace(self._source, draft, {inside / x for x in logs}, self._stays_behind)
        hard = {*links.hard}
        for name in files.walk(draft):
            (os.link if name in hard else files.copy)(draft / name, self._top / name)
        self._hard_links.write_bytes(b"\0".join(map(os.fsencode, links.hard)))
        self._links.write_bytes(b"\0".join(map(os.fsencode, links.shared)))
        draft.rename(self._original)

    def shared(self) -> dict[Path, Path]:
        """What is not copied, by its place here and in the workspace."""
        return {self._top / name: self._source / name for name in _names_in(self._links)}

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
        links = Links(_names_in(self._links), _names_in(self._hard_links))
        made = self._links.stat().st_mtime_ns
        copies = Copies(self._source, self._original, self._top, links, made, self._stays_behind)
        outcome = WorktreeChanges(copies, [*self._left_above()]).bring_back(kept)
        return replace(outcome, warnings=(*self._stray_commit(), *outcome.warnings))

    def remove(self) -> None:
        if self.exists:
            self._original.rename(self._place / "removed.d")
        files.remove(self._place)
        with suppress(GitFailed):
            git(self._source, "worktree", "remove", "--force", "--force", str(self._top))

    def _stays_behind(self, name: Path) -> bool:
        there = self._source / name
        return there == self._data_folder or (name.name == ".git" and os.path.lexists(there))

    def _left_above(self) -> Iterator[Path]:
        ours = {self._top, *self._top.parents, self._original, self._links, self._hard_links}
        for folder in self._top.parents:
            if folder.is_relative_to(self._place) and folder.is_dir():
                left = (path for path in sorted(folder.iterdir()) if path not in ours)
                yield from (Path(os.path.relpath(path, self._top)) for path in left)

    def _stray_commit(self) -> Iterator[str]:
        if (self._top / ".git").is_file() and (known := head(self._source)):
            with suppress(GitFailed):
                if last := git(self._top, "rev-list", "-1", "HEAD", "--not", known, "--glob=*/*"):
                    yield (
                        f"The step's commit {last.decode()[:12]} is on no branch. "
                        "A merge brings its files, and commits nothing."
                    )


def _names_in(file: Path) -> list[Path]:
    return [*map(Path, names(file.read_bytes()))]
