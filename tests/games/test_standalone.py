import json
import re
import wave
from base64 import b64decode

import pytest
from PIL import Image
from support import until

from surefoot.games.export import export_game
from surefoot.games.sources import sources, version_of
from surefoot.kernel.errors import BadInput

# As the web app shows any HTML artifact.
FRAME = """html => {
  const frame = Object.assign(document.createElement("iframe"), { src: "/frame.html" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.style = "position: fixed; inset: 0; width: 300px; height: 300px; z-index: 9999";
  onmessage = ({ data }) => data === "empty" && frame.contentWindow.postMessage(html, "*");
  document.body.replaceChildren(frame);
}"""
FILES = {
    "data/balance.json": {"price": {"value": 4, "min": 1, "max": 9}},
    "data/words.json": {"hello": "你好</script>"},
    "lib/all.js": 'export * from "./count.js"; export { default as twice } from "./twice.js"',
    "lib/count.js": 'import "./all.js"; export let { count } = { count: 1 }\n'
    "export function bump() { count++ }",
    "lib/twice.js": "export default (n) => n * 2",
    "look/page.css": "#styled { width: 7px; background: url(../a.png) }",
    "thinker.js": "postMessage(6)",
}
TOP = """import { tables } from "surefoot"; import { count, bump, twice } from "./lib/all.js";
const late = await import("./lib/twice.js");
const once = (target, type) => new Promise((done) => target.addEventListener(type, done));
document.body.insertAdjacentHTML("beforeend",
  `<link rel="stylesheet" href="look/page.css"><img src="a.png"><p id="styled">`);
const sound = new Audio("pop.wav"), picture = document.querySelector("img");
const [thought] = await Promise.all([once(new Worker("thinker.js"), "message"),
  once(sound, "loadedmetadata"), once(picture, "load"),
  once(document.querySelector("[rel=stylesheet]"), "load")]);
const { width, backgroundImage } = getComputedStyle(styled);
const direct = [thought.data, sound.duration, picture.width, width, backgroundImage.slice(5, 19)];
"""
PRELOAD = """this.load.image("art", "a.png"); this.load.json("words", "data/words.json");
this.load.audio("pop", "pop.wav");"""
CREATE = """this.timeout.remove(); bump();
this.add.image(50, 50, "art");
this.state.seen = [twice(count), late.default(tables.balance.price),
  this.cache.json.get("words").hello, this.textures.get("art").source[0].width,
  this.cache.audio.get("pop").duration, ...direct];
this.state.best = localStorage.getItem("best");
this.input.on("pointerdown", () => { localStorage.best = 12; location.reload() });"""
SEEN = [4, 8, "你好</script>", 24, 1, 6, 1, 24, "7px", "data:image/png"]
NOT_FOR_PLAY = ("trace.jsonl", ".env", "secrets.yaml", "NOTES.md", "spec.json", "lib/win.js")
NOT_FOR_PLAY += ("2026-salaries.csv", "_private notes.txt", "2026.txt")


@pytest.mark.asyncio(loop_scope="session")
async def test_an_export_plays_from_disk_and_in_the_web_apps_frame_with_only_what_it_needs(
    cli, served, players_browser, tiny
):
    plays = {"win": {"player": "lib/win.js", "frames": 60}}
    project = {"title": "接</title>", "tables": {"balance": "data/balance.json"}, "plays": plays}
    files = FILES | dict.fromkeys(NOT_FOR_PLAY, "private")
    folder = tiny(project, files, top=TOP, preload=PRELOAD, create=CREATE)
    (folder / "main.js").rename(folder / "v2.js")
    (folder / "main.js").symlink_to("v2.js")
    (folder / "look").rename(folder / "styles")
    (folder / "look").symlink_to("styles")
    Image.new("RGB", (24, 24), "teal").save(folder / "a.png")
    with wave.open(str(folder / "pop.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    out = folder.parent / "new" / "game.html"
    assert "has no verdict" in cli("game", "export", folder, "--out", out).stderr
    html = out.read_text()
    assert b"private" not in map(b64decode, re.findall(r'base64,([^"]*)"', html))
    assert "Phaser Studio" in html

    async def play(page, frame):
        async def state():
            assert not await frame.get_by_role("alert").all_inner_texts()
            return await frame.evaluate("window.__gameState?.()")

        assert (await until(state, 120))["seen"] == SEEN
        async with page.expect_event("framenavigated"):
            await page.touchscreen.tap(150, 150)
        await frame.wait_for_function("window.__gameState?.()?.best === '12'")
        for _ in range(3):
            await page.keyboard.press("Space", delay=50)
        await frame.wait_for_function("__gameState().phase === 'won'")

    size = {"width": 300, "height": 300}
    async with await players_browser.new_page(viewport=size, has_touch=True) as page:
        await page.goto(out.as_uri())
        await play(page, page.main_frame)
        assert await page.title() == "接</title>"

        await page.goto(served.url)
        await page.evaluate(FRAME, html)
        await page.frame_locator("iframe").locator("canvas").wait_for()
        assert await page.frames[1].evaluate("origin") == "null"
        await play(page, page.frames[1])


@pytest.mark.asyncio(loop_scope="session")
async def test_the_export_of_a_broken_game_says_what_is_wrong_and_where(players_browser, tiny):
    faults = {
        "lib.js:2: SyntaxError": {"top": 'import "./lib.js"', "files": {"lib.js": "\nlet = ;"}},
        "main.js names gone.js, which is not in": {"top": 'import "./gone.js"'},
        "game.json is not valid JSON": {"files": {"game.json": "{"}},
        "main.js:5: Error: <b>no</b>": {
            "top": 'import {\n} from "phaser"\nthrow Error("<b>no</b>")'
        },
    }
    async with await players_browser.new_page() as page:
        for said, fault in faults.items():
            folder = tiny(**fault)
            export_game(folder, out := folder / "game.html")
            await page.goto(out.as_uri())
            assert said in await page.get_by_role("alert").inner_text()


def test_an_export_warns_unless_a_pass_is_about_its_files_and_replaces_none_of_them(cli, tiny):
    folder = tiny()
    before = sources(folder)

    def warnings(**verdict):
        (folder / "verdict.json").write_text(json.dumps({"gates": []} | verdict))
        return " ".join(export_game(folder, folder / "game.html"))

    assert "does not say what files" in warnings(passed=True)
    assert "has changed" in warnings(passed=True, version="other")
    assert "does not pass" in warnings(passed=False, version=version_of(before))
    assert not warnings(passed=True, version=version_of(before))

    (link := folder.parent / "link.html").symlink_to(folder / "main.js")
    for out in (link, folder / "game.json", folder / "index.html", folder):
        with pytest.raises(BadInput, match="--out"):
            export_game(folder, out)
    assert sources(folder) == before
    refused = cli("game", "export", folder.parent, "--out", link, code=2)
    assert "has no game.json" in refused.stderr
