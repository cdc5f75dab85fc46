"""All that a page can reach: our host, and the game's sources."""

import mimetypes
import posixpath
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from surefoot.games.files import read
from surefoot.games.host import PAGE, built_files
from surefoot.games.project import Game
from surefoot.games.sources import NotASource, require_source, source_paths
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page, Route

# Under `localhost` a page is a secure context, as it would be on a real site.
ORIGIN = "http://game.localhost/"
PROBE = "surefoot/probe/"
_PHASER = "surefoot/phaser.js"
CONTENT_SECURITY_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-src 'none'; "
    "sandbox allow-scripts allow-same-origin"
)
# Python's own table, not the system's, which may not know modules.
_TYPES = mimetypes.MimeTypes()


@cache
def _host() -> dict[str, bytes]:
    """Phaser names each text's texture by chance, in a function that no script can reach."""
    files = built_files("host")
    phaser = files[_PHASER].replace(b"16*Math.random()|0", b"16*__probe.engineRandom()|0")
    return files | {_PHASER: phaser}


class Site:
    def __init__(self, game: Game) -> None:
        self.refusals: set[str] = set()
        self.not_sources: set[str] = set()
        """The refusals of files that are there."""
        self.reloaded = False
        self._folder = game.folder
        self._sources = set(source_paths(game.folder))
        self._opened = False
        self._ours = {
            **{
                posixpath.normpath(game.project.tables[name]): table.model_dump_json().encode()
                for name, table in game.tables.items()
            },
            **{PROBE + path: content for path, content in built_files("probe").items()},
            **_host(),
            "game.json": game.project.model_dump_json().encode(),
        }

    async def answer(self, route: "Route") -> None:
        url = route.request.url
        if route.request.is_navigation_request():
            if self._opened:
                self.reloaded |= url == ORIGIN + PAGE
                self.refusals.add(f"The game tried to leave its page for {url}.")
                # "No content" keeps the browser on the page that it has.
                await route.fulfill(status=204)
                return
            self._opened = True
        path = unquote(urlsplit(url).path).lstrip("/")
        try:
            if not url.startswith(ORIGIN):
                raise BadInput(f"{url} was refused: a game can reach only its own files.")
            if not (content := self._ours.get(path)):
                content = read(self._folder, path)
                require_source(path, self._sources)
        except BadInput as error:
            if isinstance(error, NotASource):
                self.not_sources.add(str(error))
            self.refusals.add(f"A load failed: {error}")
            await route.fulfill(status=404)
            return
        await route.fulfill(
            body=content,
            content_type=_TYPES.guess_type(path)[0] or "application/octet-stream",
            headers={"Content-Security-Policy": CONTENT_SECURITY_POLICY},
        )


@asynccontextmanager
async def open_page(browser: "Browser", game: Game) -> AsyncIterator[tuple["Page", Site]]:
    """A blank page of the game's size, which shares nothing with any other."""
    site = Site(game)
    async with await browser.new_context(
        viewport={"width": game.project.width, "height": game.project.height},
        has_touch=True,
        locale="en-US",
        timezone_id="UTC",
        service_workers="block",
        accept_downloads=False,
    ) as context:
        context.set_default_timeout(0)
        await context.route("**/*", site.answer)
        yield await context.new_page(), site
