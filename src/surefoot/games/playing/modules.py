"""Reading a game's modules without running them. The parser runs in the browser."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from surefoot.games.playing.page import ORIGIN, PROBE, open_page
from surefoot.games.project import Game

if TYPE_CHECKING:
    from playwright.async_api import Browser


class ModuleScan(BaseModel):
    modules: int
    assets: int
    faults: list[str]
    """In the code: the game cannot start."""
    missing: list[str]
    """Assets: the game can be played without them."""


async def scan_modules(browser: "Browser", game: Game) -> ModuleScan:
    from playwright.async_api import Error

    async with open_page(browser, game) as (page, site):
        await page.goto(f"{ORIGIN}{PROBE}modules.html")
        script = f"async entry => (await import('/{PROBE}modules.js')).scan(entry)"
        try:
            scan = ModuleScan.model_validate(await page.evaluate(script, game.project.entry))
        except Error as error:
            fault = f"The modules cannot be read: {error.message.splitlines()[0]}."
            return ModuleScan(modules=0, assets=0, faults=[fault], missing=[])
    scan.faults[:0] = sorted(site.not_sources)
    return scan
