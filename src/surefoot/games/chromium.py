"""Finding Chromium, and starting it with no way to the network."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from surefoot.kernel.errors import SurefootError
from surefoot.settings.environment import variable

if TYPE_CHECKING:
    from playwright.async_api import Browser

PLACES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)

FLAGS = (
    # No name resolves, nor any numeric address. The probe itself answers the page's requests.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # Software drawing gives the same pixels with or without a graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-accelerated-2d-canvas",
    "--autoplay-policy=no-user-gesture-required",
    # Even headless, each window would load its address bar as a web page: a second of CPU.
    # This replaces Playwright's own list, so the last line repeats what we need of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints",
)


def find_chromium() -> str:
    if chosen := variable("CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise SurefootError(f"SUREFOOT_CHROMIUM is {chosen}, which is not a program.")
    if found := next(filter(None, map(shutil.which, PLACES)), None):
        return found
    raise SurefootError(
        "Playing a game needs Chromium or Chrome, and neither was found. Install one "
        "(`apt install chromium`, `brew install --cask google-chrome`), "
        "or set SUREFOOT_CHROMIUM to its path."
    )


@asynccontextmanager
async def open_browser(shared: "Browser | None" = None) -> AsyncIterator["Browser"]:
    """A browser for the probe. One that is `shared` is passed through, and left open."""
    if shared:
        yield shared
        return
    from playwright.async_api import Error, async_playwright

    program = find_chromium()
    # Chromium refuses to use its sandbox as root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=program, args=FLAGS, chromium_sandbox=not is_root
            )
        except Error as error:
            raise SurefootError(f"{program} did not start: {error.message[:600]}") from None
        async with browser:
            yield browser
