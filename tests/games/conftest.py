import json
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
import pytest_asyncio
from server.served import Served

from surefoot.games.chromium import FLAGS, find_chromium, open_browser

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"

# Space scores, and three scores win. A second without them loses. A test fills the slots.
SCENE = """
import Phaser from "phaser";
%(top)s
export default class extends Phaser.Scene {
  preload() { %(preload)s }
  create() {
    this.state = { phase: "playing", score: 0 };
    this.box = this.add.rectangle(20, 20, 20, 20, 0xff0000);
    this.input.keyboard.on("keydown-SPACE", () => this.score());
    this.timeout = this.time.delayedCall(1000, () => this.end("lost"));
    %(create)s
  }
  score() { this.box.x += 20; if (++this.state.score > 2) this.end("won"); %(score)s }
  end(phase) { if (this.state.phase === "playing") this.add.text(5, 60, this.state.phase = phase); }
  update(time) { %(update)s }
  _forensicsView() { return this.state; }
}
"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("data"))
    # Every check starts Playwright's driver.
    served.environment["NODE_COMPILE_CACHE"] = str(tmp_path_factory.mktemp("node"))
    with served:
        yield served


@pytest.fixture
def served(server):
    yield server
    server.clear()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(tmp_path_factory):
    """The probe's, which reaches no address."""
    # It starts before the per-test environment is cleaned.
    clean = {"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("browser"))}
    opening = open_browser()
    with mock.patch.dict(os.environ, clean, clear=True):
        opened = await opening.__aenter__()
    yield opened
    await opening.__aexit__(None, None, None)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def players_browser(browser, tmp_path_factory):
    """An ordinary one, with only those of the probe's flags that save CPU time."""
    async with await browser.browser_type.launch(
        executable_path=find_chromium(),
        args=[flag for flag in FLAGS if flag.startswith(("--disable-features", "--disable-gpu"))],
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("browser"))},
    ) as launched:
        yield launched


@pytest.fixture
def tiny(tmp_path):
    """Writes a sound game, with code added to its slots, more fields and more files."""

    def write(project=None, files=None, **slots):
        folder = tmp_path / "game"
        fields = {"title": "Tiny", "entry": "main.js", "width": 100, "height": 100}
        plays = {"win": [{"key": "Space"}] * 3, "lose": [{"wait": 90}]}
        empty = dict.fromkeys(("top", "preload", "create", "score", "update"), "")
        contents = {
            "game.json": fields | {"plays": plays} | (project or {}),
            "main.js": SCENE % (empty | slots),
        }
        for path, content in (contents | (files or {})).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(content if isinstance(content, str) else json.dumps(content))
        return folder

    return write


@pytest.fixture
def example(tmp_path):
    outputs = shutil.ignore_patterns("verdict*")
    return lambda name: Path(shutil.copytree(EXAMPLES / name, tmp_path / name, ignore=outputs))
