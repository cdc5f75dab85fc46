import asyncio

from surefoot.games.chromium import find_chromium, open_browser
from surefoot.games.host import built_files
from surefoot.tools.programs import START_SECONDS


async def check_browser() -> str:
    built_files("host")
    async with asyncio.timeout(START_SECONDS), open_browser() as browser:
        return f"{find_chromium()} starts ({browser.version})."
