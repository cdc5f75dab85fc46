import asyncio
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from surefoot.api.access import WithConversations
from surefoot.api.caller import Cwd
from surefoot.conversations.folders import CWD
from surefoot.conversations.messages import MAX_MESSAGE_CHARS, Message, Receipt
from surefoot.games.check import check
from surefoot.games.chromium import find_chromium
from surefoot.games.host import PAGE
from surefoot.games.request import LABEL, GameRequest
from surefoot.games.sources import create_folder
from surefoot.games.standalone import standalone
from surefoot.games.verdict import Verdict
from surefoot.kernel.errors import BadInput

router = APIRouter()


class GameFolder(BaseModel, extra="forbid"):
    folder: str
    """An absolute path on the server."""


class NewGame(GameRequest):
    brief: str = Field(max_length=MAX_MESSAGE_CHARS)
    folder: Path
    """An absolute path on the server, new or empty."""


@router.post("/games", status_code=201)
async def new_game(conversations: WithConversations, game: NewGame, cwd: Cwd) -> Receipt:
    """Start the writer, in a conversation of its own."""
    if not game.brief.strip():
        raise BadInput("The brief is empty. Say what the game should be.")
    find_chromium()  # Before any token is spent.
    create_folder(_absolute(game.folder), game.origin and _absolute(game.origin))
    message = Message(text=game.brief, workspace=str(game.folder), agent=LABEL)
    # A new folder is no other project's, wherever it lies.
    labels = game.labels(game.brief) | ({CWD: str(cwd)} if cwd else {})
    return await conversations.send(None, message, labels)


@router.get("/conversations/{id}/game", response_class=HTMLResponse)
async def standalone_game(conversations: WithConversations, id: str) -> str:
    """The conversation's game as one HTML text that loads nothing, for a sandboxed frame."""
    page = await conversations.artifact(id, PAGE)
    return await asyncio.to_thread(standalone, page.parent)


@router.post("/games/check")
async def check_game(game: GameFolder) -> Verdict:
    """Play a game and run every gate. The verdict and screenshots are left in its folder."""
    return await check(_absolute(Path(game.folder)))


def _absolute(path: Path) -> Path:
    if not path.is_absolute():
        raise BadInput(f"{path} is not an absolute path.")
    return path
