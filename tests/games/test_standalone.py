import asyncio

import httpx2
from playwright.async_api import async_playwright
from support import until

from surefoot.games.chromium import find_chromium
from surefoot.games.placeholder_art import Placeholder, make_placeholder
from surefoot.server.hosting import hosted
from surefoot.testing import LoopbackProvider

# As the web app shows any HTML artifact.
FRAME = """html => {
  const frame = Object.assign(document.createElement("iframe"), { src: "/frame.html" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.style = "position: fixed; inset: 0; width: 300px; height: 300px; z-index: 9999";
  frame.addEventListener("load", () => frame.contentWindow.postMessage(html, "*"), { once: true });
  document.body.replaceChildren(frame);
}"""
FILES = {
    "data/balance.json": {"price": {"value": 4, "min": 1, "max": 9}},
    "data/words.json": {"hello": "你好</script>"},
    "lib/all.js": 'export * from "./count.js"; export { default as twice } from "./twice.js"',
    "lib/count.js": 'import "./all.js"; export let { count } = { count: 1 }\n'
    "export function bump() { count++ }",
    "lib/twice.js": "export default (n) => n * 2",
}
TOP = """import { tables } from "surefoot"; import { count, bump, twice } from "./lib/all.js";
const late = await import("./lib/twice.js");"""
PRELOAD = 'this.load.image("art", "a.png"); this.load.json("words", "data/words.json");'
CREATE = """this.timeout.remove(); bump();
this.add.image(50, 50, "art");
this.state.seen = [twice(count), late.default(tables.balance.price),
  this.cache.json.get("words").hello, this.textures.get("art").source[0].width];
this.input.on("pointerdown", () => this.score());"""


async def test_a_game_plays_as_one_text_in_the_web_apps_frame(tiny, home, tmp_path, monkeypatch):
    # With no plays it fails its schema, which spares this test a check in the browser.
    project = {"tables": {"balance": "data/balance.json"}, "plays": {}}
    origin = tiny(project, FILES, top=TOP, preload=PRELOAD, create=CREATE)
    make_placeholder(origin, "a.png", Placeholder(width=24))
    order = {"brief": "Keep it.", "folder": str(tmp_path / "out"), "origin": str(origin)}

    with LoopbackProvider(["Done."]) as provider:
        monkeypatch.setenv("SUREFOOT_MODEL", "openai/x")
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)
        with hosted() as (url, token):
            headers = {"Authorization": f"Bearer {token}"}
            async with httpx2.AsyncClient(base_url=url, headers=headers, timeout=None) as http:
                receipt = (await http.post("/api/games", json=order | {"max_turns": 1})).json()
                path = f"/api/conversations/{receipt['conversation']}"
                while (await http.get(path)).json()["status"] in ("queued", "running"):
                    await asyncio.sleep(0.2)
                html = (await http.get(f"{path}/game")).raise_for_status().text
                stranger = await http.get(f"{path}/game", headers={"Authorization": "Bearer no"})
            assert stranger.status_code == 401

            async with async_playwright() as playwright:
                browser = await playwright.chromium.launch(executable_path=find_chromium())
                page = await browser.new_page(viewport={"width": 300, "height": 300})
                errors = []
                page.on("pageerror", errors.append)
                await page.goto(url)
                async with page.expect_event("framenavigated"):
                    await page.evaluate(FRAME, html)
                frame = page.frames[1]

                async def state():
                    assert not errors
                    return await frame.evaluate("window.__gameState?.()")

                assert (await until(state, 120))["seen"] == [4, 8, "你好</script>", 24]
                assert await frame.evaluate("origin") == "null"
                await page.mouse.click(150, 150)
                await until(lambda: frame.evaluate("__gameState().phase === 'won'"))
