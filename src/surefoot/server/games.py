from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel

from surefoot.games.check import check
from surefoot.games.verdict import Verdict
from surefoot.kernel.errors import BadInput
from surefoot.server.access import Authorised

router = APIRouter()


class GameFolder(BaseModel, extra="forbid"):
    folder: str
    """An absolute path on the server."""


@router.post("/games/check")
async def check_game(_: Authorised, game: GameFolder) -> Verdict:
    """Play a game and run every gate. The verdict and screenshots are left in its folder."""
    if not Path(game.folder).is_absolute():
        raise BadInput(f"{game.folder} is not an absolute path.")
    return await check(Path(game.folder))
