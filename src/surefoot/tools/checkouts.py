"""The protected files that git rewrites in a work tree.

Where git cannot write one it may still exit 0, and the next `commit -a` then undoes the change.
"""

from pathlib import Path

from surefoot.tools import protected
from surefoot.tools.command_line import simple_commands
from surefoot.tools.git_call import GitCall
from surefoot.tools.repository import differs, git, names


def needed_by(line: str, workspace: Path, *, surely: bool = False) -> list[Path]:
    """Unless `surely`, also git's settings, and what may change in commits yet to be fetched."""
    needed, fetched = list[Path](), False
    for folder, words in simple_commands(line, workspace):
        if Path(words[0]).name == "git":
            call = GitCall(folder, words[1:], workspace)
            fetched = fetched or call.verb in ("fetch", "pull")
            needed += call.rewritten()
            needed += [] if surely else call.may_need(fetched=fetched)
    return [path for path in dict.fromkeys(needed) if workspace in path.parents]


def left_behind(top: Path, commit: str) -> list[Path]:
    """The files that are still as in the commit, though git has since gone on to another."""
    if head(top) == commit:
        return []
    fields = names(top, "diff-index", "--cached", "-z", commit)
    changes = zip(map(str.split, fields[::2]), fields[1::2], strict=True)
    blobs = {top / name: (change[2], change[3]) for change, name in changes}
    return [
        file
        for file in protected.places_of(blobs, top, secrets=True)
        if not differs(file, blobs[file][0]) and differs(file, blobs[file][1])
    ]


def head(top: Path) -> str:
    return (git(top, "rev-parse", "--verify", "--quiet", "HEAD") or "").strip()
