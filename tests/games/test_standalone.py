import pytest
from PIL import Image
from support import until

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


@pytest.mark.asyncio(loop_scope="session")
async def test_a_game_plays_as_one_text_in_the_web_apps_frame(
    served, players_browser, tiny, tmp_path
):
    # With no plays it fails its schema, which spares this test a check in the browser.
    project = {"tables": {"balance": "data/balance.json"}, "plays": {}}
    origin = tiny(project, FILES, top=TOP, preload=PRELOAD, create=CREATE)
    Image.new("RGB", (24, 24), "teal").save(origin / "a.png")
    game = {"brief": "Keep it.", "folder": str(tmp_path / "out"), "origin": str(origin)}
    with LoopbackProvider(["Done."]) as provider:
        served.use(provider)
        id = served.api.post("/games", json=game | {"max_turns": 1}).json()["conversation"]
        served.settle(id)
    path = f"/conversations/{id}/game"
    html = served.api.get(path).raise_for_status().text
    assert served.api.get(path, headers={"Authorization": "Bearer no"}).status_code == 401

    async with await players_browser.new_page(viewport={"width": 300, "height": 300}) as page:
        errors = []
        page.on("pageerror", errors.append)
        await page.goto(served.url)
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
