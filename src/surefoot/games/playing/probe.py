"""One game in one page, on a virtual clock. The page's half is in `phaser/probe`."""

import asyncio
import base64
import json
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, JsonValue, RootModel, ValidationError

from surefoot.games.host import PAGE, built_files
from surefoot.games.inputs import Point
from surefoot.games.playing.devices import DeviceEvent, Devices, FingerEvent, KeyEvent
from surefoot.games.playing.page import ORIGIN, Site, open_page
from surefoot.games.playing.sightings import Finding, Sightings
from surefoot.games.project import Game, Invariant
from surefoot.games.screenshots import State

if TYPE_CHECKING:
    from playwright.async_api import Browser, CDPSession, Page

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

SCRIPTS = (
    *("clock", "chance", "loading", "drawing", "report", "touches", "players"),
    *("screen", "texts", "pieces", "endings", "things", "commands"),
)

# A busy machine stretches wall time, so a hang is measured in the page's own CPU time.
FRAME_CPU_SECONDS = 5
PLAY_CPU_SECONDS = 120
# For a page that waits for ever, using none.
SILENT_SECONDS = 120


class Hung(Exception):
    """The page no longer answers."""


class Setup(BaseModel):
    """What a page is to do besides running the game. See `SETUP` in commands.ts."""

    invariants: list[Invariant] = []
    player: str | None = None
    policy: str | None = None
    things: dict[str, int] = {}
    self_touching: list[str] = []
    looks: bool = False


class Ways(BaseModel):
    """What might start the game again."""

    taps: list[Point]
    letters: list[str]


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
    player_fault: Finding | None = None
    chosen: JsonValue = None
    """The input that the player or the policy has just asked for."""
    stalled_since: int | None = None
    errors: list[Finding] = []


class Probe:
    def __init__(self, game: Game, page: "Page", session: "CDPSession", site: Site) -> None:
        self.report = Report()
        self.site = site
        self.devices = Devices()
        self._project, self._page, self._session = game.project, page, session
        self._touches = 0
        self._unanswered: list[asyncio.Future[Any]] = []
        self._crashed = asyncio.Event()
        page.on("crash", lambda _: self._crashed.set())

    @property
    def centre(self) -> Point:
        return [self._project.width // 2, self._project.height // 2]

    async def boot(self) -> None:
        await self._watched(self._page.goto(ORIGIN + PAGE, wait_until="commit"))
        self.report = await self._call(Report, "boot")
        await self._send("Emulation.setEmitTouchEventsForMouse", enabled=True)

    async def run_to(self, frame: int, *, stop_at_ending: bool = False) -> None:
        while self.report.frame < frame and not (stop_at_ending and self.report.ending):
            self.report = await self._call(Report, "runTo", frame, stop_at_ending)

    async def run(self, frames: int) -> None:
        await self.run_to(self.report.frame + frames)

    async def choose(self, last_frame: int) -> JsonValue:
        """Runs until the player or the policy gives an input. None if it will give no more."""
        while True:
            self.report = report = await self._call(Report, "choose", last_frame)
            is_over = report.ending or report.player_fault or report.frame >= last_frame
            if report.chosen is not None or is_over:
                return report.chosen

    async def send(self, event: DeviceEvent) -> None:
        """At its frame, through the browser's own input, as a keyboard or a finger would."""
        await self.run_to(event.frame)
        match event:
            case KeyEvent(key=key, down=down):
                if self._unanswered:
                    await self._call(Report, "runTo", 0, False)
                keyboard, others = self._page.keyboard, [k for k in self.devices.keys if k != key]
                self.devices.keys = [*others, key] if down else others
                await self._watched(keyboard.down(key) if down else keyboard.up(key))
            case FingerEvent(at=point):
                await self._touch(point)

    async def screenshot(self) -> bytes:
        """Of the latest frame. No time passes."""
        self.report = await self._call(Report, "draw")
        reply = await self._send("Page.captureScreenshot", optimizeForSpeed=True)
        return base64.b64decode(reply["data"])

    async def news(self, since: int) -> list[str]:
        """The words and pictures that can be made out now, and were not there by that frame."""
        return (await self._call(RootModel[list[str]], "news", since)).root

    async def ways(self) -> Ways:
        return await self._call(Ways, "ways")

    async def sightings(self) -> Sightings:
        return await self._call(Sightings, "sightings")

    async def _touch(self, point: Point | None) -> None:
        """As a mouse event, which Chromium turns into a touch. See touches.ts."""
        sides = (self._project.width, self._project.height)
        was = self.devices.finger
        now = point and [min(max(at, 0), side - 1) for at, side in zip(point, sides, strict=True)]
        if now == was or not (place := now or was):
            return
        (x, y), self.devices.finger = place, now
        kind = "mouseMoved" if was and now else "mousePressed" if now else "mouseReleased"
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
        self._touches += 1
        # Chromium drops a move that comes within 5 ms of the last.
        stamp = time.time() + self._touches / 100
        self._post("Input.dispatchMouseEvent", event | {"timestamp": stamp})
        if kind == "mouseMoved":
            self._post("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "F24"})

    def _post(self, method: str, parameters: dict[str, Any]) -> None:
        self._unanswered.append(asyncio.ensure_future(self._session.send(method, parameters)))

    async def _call(self, model: type[M], control: str, *values: object) -> M:
        """The page first waits for the touches that were sent."""
        expression = f"__probe.call(...{json.dumps([self._touches, control, *values])})"
        try:
            reply = await self._send("Runtime.evaluate", expression=expression, awaitPromise=True)
        finally:
            while self._unanswered:
                if not (posted := self._unanswered.pop()).cancel():
                    posted.exception()
        try:
            return model.model_validate_json(reply["result"].get("value", ""))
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
async def open_probe(
    browser: "Browser", game: Game, seed: int, setup: Setup
) -> AsyncIterator[Probe]:
    """Leaving it ends the page, hung or not."""
    source = "\n".join(built_files("probe")[f"{name}.js"].decode() for name in SCRIPTS)
    async with open_page(browser, game) as (page, site):
        asked = f"JSON.parse({json.dumps(setup.model_dump_json())})"
        await page.add_init_script(f"((SEED, SETUP) => {{{source}}})({seed}, {asked})")
        session = await page.context.new_cdp_session(page)
        await session.send("Performance.enable")
        yield Probe(game, page, session, site)
