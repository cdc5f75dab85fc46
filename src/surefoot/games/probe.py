"""One game in one page, on a virtual clock. The page's half is in `phaser/probe`."""

import asyncio
import base64
import json
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from surefoot.games.host import built_files
from surefoot.games.inputs import Drag, Input, Key, Point, Tap, Wait
from surefoot.games.page import ORIGIN, Site, open_page
from surefoot.games.project import Game
from surefoot.games.screenshots import State

if TYPE_CHECKING:
    from playwright.async_api import Browser, CDPSession, Page

T = TypeVar("T")

SCRIPTS = ("clock.js", "loading.js", "drawing.js", "report.js", "commands.js")
INPUT_FRAMES = 2
"""Frames for which a finger stays down, and frames that pass after each input."""
DRAG_STEPS = 6

# A busy machine stretches wall time, so a hang is measured in the page's own CPU time.
FRAME_CPU_SECONDS = 5
PLAY_CPU_SECONDS = 120
# For a page that waits for ever, using none.
SILENT_SECONDS = 120


class Hung(Exception):
    """The page no longer answers."""


class Finding(BaseModel):
    frame: int
    what: str


class Report(BaseModel):
    """What the page has seen so far. It reads the state after every frame."""

    booted: bool = False
    frame: int = 0
    state: State | None = None
    ending: Finding | None = None
    relapse: Finding | None = None
    """The first other phase after the ending."""
    malformed: Finding | None = None
    violation: Finding | None = None
    stalled_since: int | None = None
    errors: list[Finding] = []


class Probe:
    def __init__(self, game: Game, page: "Page", session: "CDPSession", site: Site) -> None:
        self.report = Report()
        self.site = site
        self._project, self._page, self._session = game.project, page, session
        self._crashed = asyncio.Event()
        page.on("crash", lambda _: self._crashed.set())

    async def boot(self) -> None:
        await self._watched(self._page.goto(f"{ORIGIN}index.html", wait_until="commit"))
        await self._call("boot", [each.model_dump() for each in self._project.invariants])

    async def run_to(self, frame: int, *, stop_at_ending: bool = False) -> None:
        while self.report.frame < frame and not (stop_at_ending and self.report.ending):
            await self._call("runTo", frame, stop_at_ending)

    async def run(self, frames: int) -> None:
        await self.run_to(self.report.frame + frames)

    async def send_input(self, step: Input) -> None:
        """Through the browser's own input, as a keyboard or a finger would."""
        match step:
            case Wait(wait=frames):
                await self.run_to(self.report.frame + frames, stop_at_ending=True)
                return
            case Key(key=key, hold=frames):
                await self._watched(self._page.keyboard.down(key))
                await self.run(frames)
                await self._watched(self._page.keyboard.up(key))
            case Tap(tap=point):
                await self._stroke([point])
            case Drag(drag=corners):
                await self._stroke(corners)
        await self.run(INPUT_FRAMES)

    async def screenshot(self) -> bytes:
        """Of the latest frame. No time passes."""
        await self._call("draw")
        reply = await self._send("Page.captureScreenshot", optimizeForSpeed=True)
        return base64.b64decode(reply["data"])

    async def _stroke(self, corners: list[Point]) -> None:
        await self._touch("touchStart", corners[0])
        await self.run(INPUT_FRAMES)
        for (x, y), (to_x, to_y) in pairwise(corners):
            for part in (step / DRAG_STEPS for step in range(1, DRAG_STEPS + 1)):
                await self._touch("touchMove", [x + (to_x - x) * part, y + (to_y - y) * part])
                await self.run(1)
        await self._touch("touchEnd")

    async def _touch(self, kind: str, *points: Point) -> None:
        right, bottom = self._project.width - 1, self._project.height - 1
        fingers = [{"x": min(x, right), "y": min(y, bottom)} for x, y in points]
        await self._send("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    async def _call(self, control: str, *values: object) -> None:
        expression = f"__probe.{control}(...{json.dumps(values)})"
        reply = await self._send("Runtime.evaluate", expression=expression, awaitPromise=True)
        try:
            self.report = Report.model_validate_json(reply["result"].get("value", ""))
        except ValidationError:
            said = reply["result"].get("description", "its answer cannot be read").splitlines()[0]
            raise Hung(f"the page can no longer be driven ({said})") from None

    async def _send(self, method: str, **parameters: object) -> dict[str, Any]:
        return await self._watched(self._session.send(method, parameters))

    async def _watched(self, work: Awaitable[T]) -> T:
        from playwright.async_api import Error

        task = asyncio.ensure_future(work)
        try:
            # Nearly every call is over before a watchdog would be of use.
            if not (await asyncio.wait([task], timeout=0.2))[0]:
                async with asyncio.timeout(SILENT_SECONDS):
                    await self._watch(task)
            return task.result()
        except TimeoutError:
            raise Hung(f"the page was silent for {SILENT_SECONDS} s") from None
        except Error as error:
            raise Hung(f"the page was lost ({error.message.splitlines()[0]})") from None
        finally:
            task.cancel()

    async def _watch(self, task: "asyncio.Future[Any]") -> None:
        began = None
        while not task.done():
            # Chromium answers this even in the middle of an endless loop.
            asking = asyncio.ensure_future(self._session.send("Performance.getMetrics"))
            try:
                while not (await asyncio.wait([asking], timeout=0.2))[0]:
                    if self._crashed.is_set():
                        raise Hung("the page crashed, perhaps for lack of memory")
            finally:
                asking.cancel()
            metrics = {metric["name"]: metric["value"] for metric in asking.result()["metrics"]}
            used = metrics.get("ThreadTime", 0)
            began = used if began is None else began
            if used - began > FRAME_CPU_SECONDS:
                raise Hung(f"the page computed for {FRAME_CPU_SECONDS} s without a break")
            if used > PLAY_CPU_SECONDS:
                raise Hung(f"the play took more than {PLAY_CPU_SECONDS} s of computing")
            await asyncio.wait([task], timeout=0.5)


@asynccontextmanager
async def open_probe(browser: "Browser", game: Game, seed: int) -> AsyncIterator[Probe]:
    """Leaving it ends the page, hung or not."""
    source = "\n".join(built_files("probe")[name].decode() for name in SCRIPTS)
    async with open_page(browser, game) as (page, site):
        await page.add_init_script(f"(SEED => {{{source}}})({seed})")
        session = await page.context.new_cdp_session(page)
        await session.send("Performance.enable")
        yield Probe(game, page, session, site)
