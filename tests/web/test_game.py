import json
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect
from web.steps import assert_accessible, button, card, thread

from surefoot.games.sources import sources, version_of
from surefoot.testing import call

PROJECT = {"title": "Count", "entry": "src/main.js", "width": 200, "height": 200}
SPEC = {
    "things": [{"name": "label", "says": "A label"}],
    "controls": [{"inputs": ["Space"], "thing": "label", "says": "Space is <b>counted</b>"}],
    "rules": [],
    "win": {"check": "none", "says": "Keep going"},
    "lose": {"check": "none", "says": "Give up"},
}
SCENE = """import Phaser from "phaser";
export default class extends Phaser.Scene {
  create() {
    const label = this.add.text(20, 90, "");
    const show = (text) => { document.body.dataset.last = label.setText(text).text };
    this.input.keyboard.on("keydown-SPACE", () => show("key"));
    this.input.on("pointerdown", (pointer) => show(pointer.wasTouch ? "touch" : "mouse"));
    show(localStorage.last ?? "ready");
  }
}"""
# The game's page replaces `fetch`, so this asks by other means.
REFUSED = """url => new Promise(resolve => {
  document.addEventListener("securitypolicyviolation", event => resolve(event.violatedDirective));
  new EventSource(url).onopen = () => resolve("reached");
  setTimeout(resolve, 20000, "not refused");
})"""


@pytest.fixture
def device():
    return {"has_touch": True}


@pytest.fixture
def folder(page, served, model, tmp_path):
    """Of a game whose conversation is open."""
    # With no plays it fails the first gate, which spares the server a browser of its own.
    files = {"game.json": json.dumps(PROJECT), "src/main.js": SCENE}
    writes = [call("fs_write_file", path=path, content=text) for path, text in files.items()]
    model([call("spec", **SPEC), writes, "It works.", call("choose_kit", kit="none")])
    order = {"brief": "Count my moves.", "folder": str(tmp_path / "game"), "max_turns": 2}
    id = served.api.post("/games", json=order).raise_for_status().json()["conversation"]
    served.settle(id)
    page.goto(f"{served.url}/#/c/{id}")
    return tmp_path / "game"


@pytest.mark.usefixtures("folder")
def test_a_game_takes_keys_and_touches_beside_its_verdict_and_cannot_reach_the_server(page, served):
    expect(card(page, "Spec")).to_contain_text("ControlsSpace is <b>counted</b>")
    button(page, "Play the game With its verdict").press("Enter")

    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("The game does not pass")
    expect(verdict.get_by_role("listitem").first).to_contain_text("A label On screenFailed")
    gate = verdict.get_by_role("listitem").filter(has_text="Its settings are valid")
    expect(gate).to_contain_text("schemaFailed")
    expect(gate).to_contain_text("plays")

    game = page.frame_locator("iframe").locator("body")
    expect(game).to_have_attribute("data-last", "ready")
    page.keyboard.press("Space")
    expect(game).to_have_attribute("data-last", "key")
    assert page.frames[1].evaluate("origin") == "null"
    assert page.frames[1].evaluate(REFUSED, f"{served.url}/api/config") == "connect-src"

    page.set_viewport_size({"width": 375, "height": 740})
    expect(game).to_have_attribute("data-last", "ready")
    game.locator("canvas").tap()
    expect(game).to_have_attribute("data-last", "touch")
    page.keyboard.press("Space")
    expect(game).to_have_attribute("data-last", "key")
    assert_accessible(page)
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".panel-body")).to_be_focused()
    page.keyboard.press("Escape")
    expect(verdict).to_be_hidden()


def test_a_verdict_shows_its_spec_and_screenshots_until_the_game_is_edited(page, served, folder):
    shot, line = "verdict-shots/win-00002.png", {"part": "rules", "evidence": ""}
    (folder / "verdict-shots").mkdir(exist_ok=True)
    Image.new("RGB", (24, 24)).save(folder / shot)
    outside = shutil.copy(folder / shot, folder.parent)
    (folder / "verdict-shots/link.png").symlink_to(outside)
    passed = {
        "passed": True,
        "gates": [
            {"name": "novel", "layer": "play", "status": "pass", "evidence": f"See {shot}."},
            {"name": "economy", "layer": "rich", "status": "skipped", "evidence": ""},
        ],
        "spec": [line | {"says": "Lasers", "status": "failed"}],
        "kit": "catch",
        "version": version_of(sources(folder)),
    }
    (folder / "verdict.json").write_text(json.dumps(passed))
    button(page, "Play the game With its verdict").click()
    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("The game passes1 gate passed, 1 skipped")
    expect(verdict.get_by_role("note")).to_contain_text("It leaves out:Lasers")
    button(verdict, shot).press("Enter")
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 24)
    page.keyboard.press("Escape")
    route = f"/conversations/{page.url.rpartition('/')[2]}/game"
    for name in ("link.png", "..%2Fgame.json"):
        assert served.api.get(f"{route}/screenshots/{name}").is_client_error

    # The game keeps a value, and shows it once it has reloaded itself.
    game = page.frame_locator("iframe").locator("body")
    expect(game).to_have_attribute("data-last", "ready")
    page.frames[1].evaluate("localStorage.last = 'kept'; location.reload()")
    expect(game).to_have_attribute("data-last", "kept")
    with page.expect_download() as saving:
        button(page, "Download as one file that plays offline").click()
    assert saving.value.suggested_filename == "Count.html"
    assert saving.value.path().read_text() == served.api.get(route).text

    # A new version leaves the keyboard to a message that is being written.
    (composer := page.get_by_role("textbox", name="Message")).fill("Make it")
    (folder / "src/main.js").write_text(SCENE.replace("localStorage.last", "'new'"))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(game).to_have_attribute("data-last", "new")
    expect(composer).to_be_focused()

    # The fixture would take it for an error of the page's.
    quiet = "onunhandledrejection = (event) => event.preventDefault()"
    (folder / "src/main.js").write_text(quiet + "\nthrow Error(`<b>${localStorage.last}</b>`)")
    button(page, "Start again").click()
    expect(verdict.get_by_role("alert")).to_contain_text("src/main.js:2: Error: <b>kept</b>")
    expect(verdict.get_by_role("heading")).to_have_text("The game has changed since its last check")
    expect(thread(page)).to_contain_text("has changed")
    button(verdict, "Check again").press("Enter")
    expect(verdict).to_contain_text("The game does not pass")
