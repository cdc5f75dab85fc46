"""Before a command: protected places become read-only."""

import os
from collections.abc import Sequence
from pathlib import Path

from surefoot.tools import protected, repository
from surefoot.tools.sandbox.view import View, links_to
from surefoot.tools.scan import Scan
from surefoot.tools.sweep import Sweep, identity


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
