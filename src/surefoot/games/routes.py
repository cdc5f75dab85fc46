import asyncio
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field

from surefoot.api.access import WithConversations
from surefoot.api.caller import Cwd
from surefoot.conversations.folders import CWD
from surefoot.conversations.messages import MAX_MESSAGE_CHARS, Message, Receipt
from surefoot.games.check import check
from surefoot.games.chromium import find_chromium
from surefoot.games.files import inside, read, require_game, write
from surefoot.games.host import PAGE
from surefoot.games.json_files import as_json
from surefoot.games.screenshots import SHOTS
from surefoot.games.sources import create_folder
from surefoot.games.standalone import standalone
from surefoot.games.status import GameStatus, status_of
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.games.writer.request import LABEL, GameOptions, GameRequest
from surefoot.kernel.errors import BadInput, NotFound, Stale
from surefoot.kernel.events import Started
from surefoot.store.transaction import UNFINISHED

router = APIRouter()


class GameFolder(BaseModel, extra="forbid"):
    folder: str
    """An absolute path on the server."""


class NewGame(GameRequest):
    brief: str = Field(max_length=MAX_MESSAGE_CHARS)
    folder: Path
    """An absolute path on the server, new or empty."""


class GameChange(GameOptions):
    message: str = Field(max_length=MAX_MESSAGE_CHARS)
    folder: Path
    """An absolute path on the server, which holds game.json."""


@router.post("/games", status_code=201)
async def new_game(conversations: WithConversations, game: NewGame, cwd: Cwd) -> Receipt:
    """Start the writer, in a conversation of its own."""
    if not game.brief.strip():
        raise BadInput("The brief is empty. Say what the game should be.")
    find_chromium()  # Before any token is spent.
    create_folder(_absolute(game.folder), game.origin and _absolute(game.origin))
    return await _start_writer(conversations, game.brief, game.folder, game, cwd)


@router.post("/games/change", status_code=201)
async def change_game(conversations: WithConversations, game: GameChange, cwd: Cwd) -> Receipt:
    """Start the writer on a game where it lies, in a conversation of its own."""
    if not game.message.strip():
        raise BadInput("The message is empty. Say what should change.")
    require_game(_absolute(game.folder))
    find_chromium()
    return await _start_writer(conversations, game.message, game.folder, game, cwd)


@router.get("/conversations/{id}/game", response_class=HTMLResponse)
async def standalone_game(conversations: WithConversations, id: str) -> str:
    """The conversation's game as one HTML text that loads nothing, for a frame or a download."""
    return await asyncio.to_thread(standalone, await _folder_of(conversations, id))


@router.get("/conversations/{id}/game/status")
async def game_status(conversations: WithConversations, id: str) -> GameStatus:
    """The game's verdict, and whether it is about the files as they are now."""
    return await asyncio.to_thread(status_of, await _folder_of(conversations, id))


@router.post("/conversations/{id}/game/check")
async def check_game_again(conversations: WithConversations, id: str) -> Verdict:
    """Run every gate on the game as it is now, with those that the writer was held to."""
    folder = await _folder_of(conversations, id)
    if (await conversations.result(id)).status in UNFINISHED:
        raise Stale("The writer is at work on this game. Wait for it, or stop it, and check again.")
    starts = (x.event for x in await conversations.log(id) if isinstance(x.event, Started))
    required = {gate for x in starts if LABEL in x.labels for gate in GameRequest.of(x).require}
    verdict = (await check(folder)).requiring(required)
    write(folder, VERDICT, as_json(verdict.model_dump()))
    return verdict


@router.get(
    "/conversations/{id}/game/screenshots/{name}",
    response_class=Response,
    responses={200: {"content": {"image/png": {}}}},
)
async def game_screenshot(conversations: WithConversations, id: str, name: str) -> Response:
    """A picture in the game's `verdict-shots/`."""
    folder, path = await _folder_of(conversations, id), f"{SHOTS}/{name}"
    if not any(file.name == name for file in inside(folder, SHOTS).glob("*.png")):
        raise NotFound(f"{path} is not in the game's folder. Check the game again.")
    return Response(await asyncio.to_thread(read, folder, path), media_type="image/png")


@router.post("/games/check")
async def check_game(game: GameFolder) -> Verdict:
    """Play a game and run every gate. The verdict and screenshots are left in its folder."""
    return await check(_absolute(Path(game.folder)))


async def _start_writer(
    conversations: WithConversations, text: str, folder: Path, options: GameOptions, cwd: Cwd
) -> Receipt:
    message = Message(text=text, workspace=str(folder), agent=LABEL)
    # A game's folder is no other project's, wherever it lies.
    labels = options.labels() | ({CWD: str(cwd)} if cwd else {})
    return await conversations.send(None, message, labels)


async def _folder_of(conversations: WithConversations, id: str) -> Path:
    return (await conversations.artifact(id, PAGE)).parent


def _absolute(path: Path) -> Path:
    if not path.is_absolute():
        raise BadInput(f"{path} is not an absolute path.")
    return path
