"""Games that come from a kit."""

from contextlib import suppress
from pathlib import Path

from surefoot.games.kits import Kit, read_kit
from surefoot.games.kits.kit import FORM
from surefoot.games.sources import scaffold, sources
from surefoot.games.writer.draft import Draft
from surefoot.kernel.errors import BadInput
from surefoot.kernel.run import Run


def unedited_kit(folder: Path) -> Kit | None:
    """Its form, if the game's files are just those that the form gives. Others may lie beside."""
    with suppress(BadInput):
        if kit := read_kit(folder):
            files = sources(folder)
            if all(files.get(path) == its for path, its in kit.files().items() if path != FORM):
                return kit
    return None


def takes_kit(draft: Draft) -> bool:
    """A game with code of its own is never swapped for a kit."""
    return draft.brief is not None or bool(unedited_kit(draft.game))


def put_kit(run: Run, kit: Kit) -> str | None:
    """Makes it the draft, beside the user's files. Returns where the old draft was set aside."""
    earlier = unedited_kit(run.workspace)
    ours = {*scaffold(), *(earlier.files() if earlier else ())}
    ours.update(wrote.path for wrote in run.state.written)
    users = {path: its for path, its in sources(run.workspace).items() if path not in ours}
    return Draft.of(run).replace(users | kit.files())
