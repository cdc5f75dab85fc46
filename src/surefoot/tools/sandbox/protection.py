"""Before a command: protected places become read-only, and files with secrets are found."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from surefoot.tools import protected, repository
from surefoot.tools.sandbox.view import View, links_to
from surefoot.tools.scan import Scan, scan
from surefoot.tools.sweep import Sweep, identity, read_words, version, write_words


def lock(view: View, found: Scan, read_only: Sequence[Path], sweep: Sweep) -> None:
    """What a mount cannot hold, a link or an absent file, is left to the `sweep`."""
    named = [path for top in found.repositories for path in repository.named_by_settings(top)]
    if view.workspace not in found.repositories and (top := repository.top_of(view.workspace)):
        named += repository.named_by_settings(top)
    named += list(protected.links_among([*named, *found.places]))
    ways = [step for path in named for step in (*links_to(path), Path(os.path.realpath(path)))]
    ways += [Path(os.path.realpath(path)) for path in read_only]
    sweep.named = [
        path
        for path in ways
        if view.access(path) == "write" and not view.workspace.is_relative_to(path)
    ]
    for place in sorted({*found.places, *sweep.named}):
        sweep.known.add(identity(place))
        if view.access(place) == "write" and not (sweep.is_open(place) or place.is_symlink()):
            view.grant(place, "read")
    if (own := view.workspace / ".git") in found.git_folders and not sweep.is_open(own / "config"):
        view.pin(own)


def secrets(view: View, found: Scan, shown: Collection[Path], sweep: Sweep) -> set[Path]:
    """A file that was hidden stays so when its folder is moved, say into `tests`."""
    record = sweep.temporary.parent / "hidden-inodes"
    before, generated = read_words(record), read_words(sweep.generated_keys)
    inodes, top, names = dict[Path, str](), view.workspace, found.secret_names
    if (around := repository.top_of(top)) and around != top and around not in view.private:
        names = names | scan([around], {*sweep.skipped, str(top)}, sweep.homes).secret_names
        top = around
    for path, own in names.items():
        with suppress(OSError):
            inode = f"{path.stat().st_ino}:{path.stat().st_mtime_ns}"  # Numbers are reused.
            is_users = own and version(path) not in generated
            if inode in before or (is_users and protected.holds_secrets(path, top)):
                inodes[path] = inode
    inodes = {path: inode for path, inode in inodes.items() if path.is_file()}
    write_words(record, inodes.values())
    wanted = {path for path in inodes if any(map(path.is_relative_to, sweep.opened))}
    reals = {path.resolve() for path in inodes} - {path.resolve() for path in (*wanted, *shown)}
    # A link may be an earlier command's, and lead to a file that programs need.
    return {real for real in reals if real.is_relative_to(top) and view.access(real) != "hidden"}
