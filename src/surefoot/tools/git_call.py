"""One git command in a shell's line, and the protected places that it would write."""

import os
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from pathlib import Path

from surefoot.tools import protected
from surefoot.tools.command_line import real
from surefoot.tools.repository import differs, git, names, top_of

_CHANGES = {
    **dict.fromkeys(("checkout", "switch", "reset", "restore", "rebase"), "HEAD..{}"),
    **dict.fromkeys(("merge", "pull"), "HEAD...{}"),
    **dict.fromkeys(("cherry-pick", "revert"), "{}^!"),
}
"""What each brings into the work tree from a revision, as `git diff` takes it."""
_UNDOES_EDITS = {"--hard", "--force", "-f", "--discard-changes", "--autostash"}
_CONTINUES = {"--continue", "--abort", "--skip"}
_NEW_BRANCH = {"-b", "-B", "-c", "-C", "-t", "--track", "--create"}
_CHANGES_A_BRANCH = {"-d", "-D", "-m", "-M", "-u", "--delete", "--move", "--set-upstream-to"}
_TAKES_A_VALUE = {
    "-b",
    "-B",
    "-o",
    "-c",
    "-j",
    "-m",
    "--branch",
    "--depth",
    "--origin",
    "--message",
}
_MAX_REVISIONS = 8


class GitCall:
    def __init__(self, folder: Path, words: list[str], workspace: Path) -> None:
        words = [*takewhile(lambda word: word[:1] not in ("<", ">"), words)]
        while words and words[0].startswith("-"):
            folder = real(folder, words[1]) if words[0] == "-C" and words[1:] else folder
            words = words[2:] if words[0] in ("-C", "-c") else words[1:]
        self.folder, self.verb = folder, "".join(words[:1])
        self.workspace = workspace
        self.top = top_of(folder) if folder.is_relative_to(workspace) else None
        self.options = {word.partition("=")[0] for word in words if word.startswith("-")}
        self.options |= {f"-{c}" for word in self.options if word[1:].isalpha() for c in word[1:]}
        self.operands = [
            "@{-1}" if word == "-" else word.removeprefix("--source=")
            for previous, word in pairwise(words)
            if previous not in _TAKES_A_VALUE
            and (word == "-" or word.startswith("--source=") or not word.startswith("-"))
        ]

    def rewritten(self) -> Iterator[Path]:
        if self.verb in ("clone", "worktree"):
            yield from self._new_tree(remote_too=False)
        elif self.top and self.verb == "stash":
            yield from self._stashed(self.top)
        elif self.top and self.verb in _CHANGES and not self._leaves_the_files():
            undoes = self.verb == "restore" or self.options & _UNDOES_EDITS
            if undoes or (self.verb == "checkout" and self._paths()):
                yield from self._edited(self.top)
            for revision in self._revisions():
                change = revision if ".." in revision else _CHANGES[self.verb].format(revision)
                yield from self._changed(self.top, change)

    def may_need(self, *, fetched: bool) -> Iterator[Path]:
        if self.verb == "clone":
            yield from self._new_tree(remote_too=True)
        if not (top := self.top):
            return
        unknown = self.verb in _CHANGES and (fetched or self.options & _CONTINUES)
        if self.verb == "bisect" or (unknown and not self._leaves_the_files()):
            yield from self._places(top, names(top, "ls-files", "-z"))
        if self._writes_settings(top, fetched) and (
            top == self.workspace or (top / ".git").is_dir()
        ):
            yield top / ".git" / "config"

    def _leaves_the_files(self) -> bool:
        if self.verb == "reset":
            return not self.options & {"--hard", "--merge", "--keep"}
        return "--staged" in self.options and "--worktree" not in self.options

    def _paths(self) -> list[Path]:
        if self.verb not in ("checkout", "restore", "stash"):
            return []
        paths = [real(self.folder, word) for word in self.operands]
        branches = self._branches() if self.verb == "checkout" else ()
        pairs = zip(self.operands, paths, strict=True)
        return [
            path
            for word, path in pairs
            if word not in branches and (os.path.lexists(path) or word.startswith("."))
        ]

    def _branches(self, kind: str = "heads") -> list[str]:
        listing = git(self.folder, "for-each-ref", "--format=%(refname:lstrip=2)", f"refs/{kind}")
        return (listing or "").split()

    def _revisions(self) -> list[str]:
        """`git checkout NAME` takes a remote's branch where there is no such one of its own."""
        if self.verb == "pull":
            return ["/".join(self.operands[:2]) if self.operands[1:] else "@{upstream}"]
        words = [
            w
            for w in self.operands
            if not os.path.lexists(self.folder / w) or w in self._branches()
        ]
        if self.verb in ("merge", "rebase") and not (words or self.options & _CONTINUES):
            return ["@{upstream}"]
        return [*words[:_MAX_REVISIONS], *self._guessed()]

    def _guessed(self) -> list[str]:
        if self.verb not in ("checkout", "switch") or not self.operands:
            return []
        wanted = {self.operands[0]} - {*self._branches()}
        return [name for name in self._branches("remotes") if name.partition("/")[2] in wanted]

    def _changed(self, top: Path, change: str) -> list[Path]:
        changed = names(top, "diff", "--name-only", "--no-renames", "-z", change, "--")
        return self._places(top, changed, secrets=True)

    def _edited(self, top: Path) -> list[Path]:
        """Compared here, since git would run the repository's filters."""
        entries = (entry.partition("\t") for entry in names(top, "ls-files", "--stage", "-z"))
        blobs = {top / name: about.split()[1] for about, _, name in entries}
        edited = [file for file in protected.places_of(blobs, top) if differs(file, blobs[file])]
        staged = names(top, "diff-index", "--cached", "--name-only", "-z", "HEAD")
        return self._places(top, [*edited, *staged])

    def _stashed(self, top: Path) -> Iterator[Path]:
        action = self.operands[0] if self.operands else "push"
        if action in ("pop", "apply", "branch"):
            last = self.operands[-1]
            stash = f"stash@{{{last}}}" if last.isdigit() else last if "@" in last else "stash"
            yield from self._changed(top, f"{stash}^..{stash}")
            yield from self._places(top, names(top, "ls-tree", "-rz", "--name-only", f"{stash}^3"))
        elif action not in ("list", "show", "drop", "clear"):
            yield from self._edited(top)
            if self.options & {"-u", "--include-untracked"}:
                yield from self._places(top, names(top, "ls-files", "-oz", "--exclude-standard"))

    def _new_tree(self, *, remote_too: bool) -> Iterator[Path]:
        """The folder of a clone or a worktree, unless it is known to get no protected file."""
        first, second, third = [*self.operands, "", "", ""][:3]
        if self.verb == "clone":
            source, revision = real(self.folder, first), "HEAD"
            second = second or Path(first.rpartition(":")[2]).name.removesuffix(".git")
        elif first == "add":
            source, revision = self.top or self.folder, third or "HEAD"
        else:
            return
        target, is_local = real(self.folder, second), os.access(source, os.X_OK)
        files = names(source, "ls-tree", "-rz", "--name-only", revision)
        protects = self._places(source, files) if is_local else remote_too and ":" in first
        if protects and not os.path.lexists(target):
            yield target

    def _writes_settings(self, top: Path, fetched: bool) -> bool:
        """`git config` does too, but it can name a program, so the model has to ask for that."""
        action = "".join(self.operands[:1])
        match self.verb:
            case "remote":
                return action in ("add", "remove", "rm", "rename", "set-url")
            case "submodule":
                return action in ("add", "init", "sync") or "--init" in self.options
            case "push":
                return bool(self.options & {"-u", "--set-upstream"})
            case "branch" if self.options & _CHANGES_A_BRANCH:
                return True
            case "branch" | "checkout" | "switch" | "worktree" if "--no-track" not in self.options:
                remotes = (git(top, "remote") or "").split()
                tracks = any(
                    word.partition("/")[0] in remotes and "/" in word for word in self.operands
                )
                if self.options & _NEW_BRANCH or (self.verb == "branch" and self.operands[1:]):
                    return tracks
                unknown = fetched and self.verb != "branch" and action not in self._branches()
                return bool(self._guessed() or (unknown and not tracks))
            case _:
                return False

    def _places(
        self, top: Path, files: Iterable[str | Path], *, secrets: bool = False
    ) -> list[Path]:
        paths = self._paths()
        found = protected.places_of((top / file for file in files), top, secrets=secrets).items()
        return [place for file, place in found if not paths or any(map(file.is_relative_to, paths))]
