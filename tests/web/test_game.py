import json

import pytest
from playwright.sync_api import expect
from web.steps import assert_accessible, button

from surefoot.testing import call

PROJECT = {"title": "Count", "entry": "src/main.js", "width": 200, "height": 200}
SCENE = """import Phaser from "phaser";
export default class extends Phaser.Scene {
  create() {
    const label = this.add.text(20, 90, "");
    const show = (text) => { document.body.dataset.last = label.setText(text).text };
    this.input.keyboard.on("keydown-SPACE", () => show("key"));
    this.input.on("pointerdown", (pointer) => show(pointer.wasTouch ? "touch" : "mouse"));
    show("ready");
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


def test_a_game_takes_keys_and_touches_beside_its_verdict_and_cannot_reach_the_server(
    page, served, model, tmp_path
):
    # With no plays it fails the first gate, which spares the server a browser of its own.
    files = {"game.json": json.dumps(PROJECT), "src/main.js": SCENE}
    writes = [call("fs_write_file", path=path, content=text) for path, text in files.items()]
    model([writes, "It works."])
    order = {"brief": "Count my moves.", "folder": str(tmp_path / "game"), "max_turns": 2}
    id = served.api.post("/games", json=order).raise_for_status().json()["conversation"]
    served.settle(id)
    page.goto(f"{served.url}/#/c/{id}")
    button(page, "Play the game With its verdict").press("Enter")

    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("The game does not pass")
    gate = verdict.get_by_role("listitem").first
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
