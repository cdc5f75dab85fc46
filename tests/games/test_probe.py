import re

import pytest

from surefoot.games.check import check
from surefoot.games.inputs import Drag, Hold, Key, Player, Policy, Tap, Wait
from surefoot.games.playing import probe
from surefoot.games.playing.plays import play
from surefoot.games.writer.placeholder_art import Placeholder, make_placeholder

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_seed_fixes_chance_time_physics_and_pixels(browser, tiny):
    folder = tiny(
        create="""
        const ball = this.matter.add.gameObject(this.add.circle(50, 0, 8, 0x00ff00));
        this.matter.add.rectangle(50, 95, 100, 10, { isStatic: true });
        this.tweens.add({ targets: this.box, y: 100 * Math.random(), duration: 2000 });
        this.state.chance = [Phaser.Math.RND.frac(), crypto.randomUUID(), "🍎"[0]];
        this.state.beats = 0;
        setInterval(() => this.state.beats++, 100);
        this.input.on("pointerdown", (pointer) => (this.state.touched = pointer.downTime));
        this.events.on("update", () => Object.assign(this.state, { y: ball.y, at: +new Date() }));
        """
    )
    inputs = [Tap(tap=[5, 5]), Wait(wait=49)]
    first, again, other = [
        (await play(folder, inputs, seed=seed, browser=browser)).shots[0] for seed in (1, 1, 2)
    ]
    assert (first.state, first.pixel_hash) == (again.state, again.pixel_hash)
    assert first.state["chance"] != other.state["chance"]
    assert first.pixel_hash != other.pixel_hash
    assert first.state["beats"] == 9
    assert 70 < first.state["y"] < 90


async def test_labels_sparks_and_shakes_leave_the_games_random_numbers_alone(browser, tiny):
    draws = "this.state.numbers = [Math.random(), Phaser.Math.Between(0, 1e9)];"
    decoration = """this.add.text(0, 0, "Label");
        this.add.tileSprite(0, 0, 9, 9, "__WHITE");
        this.add.particles(50, 50, "__WHITE", { speed: { min: 1, max: 99 } }).explode(5);
        this.cameras.main.shake(500);"""
    plain, decorated = [
        await play(tiny(create=create, update=draws), [Wait(wait=9)], browser=browser)
        for create in ("", decoration)
    ]
    assert decorated.errors == []
    assert decorated.report.state["numbers"] == plain.report.state["numbers"]


async def test_a_player_wins_at_any_speed_and_cannot_reach_the_game(browser, tiny):
    player = """new BroadcastChannel("game").postMessage("win");
        export default function (state) {
          state.score = 99;
          return typeof document === "undefined" && state.isUp ? { key: "Space" } : null;
        }"""
    for period in (300, 170):
        folder = tiny(
            create="""new BroadcastChannel("game").onmessage = () => null.reached;
                this.input.keyboard.on("keydown", () => this.state.isUp || this.end("lost"));""",
            update=f"this.state.isUp = time % {period} > {period} / 2;",
            files={"win.js": player},
        )
        played = await play(folder, Player(player="win.js"), browser=browser)
        assert (played.errors, played.outcome, played.report.state["score"]) == ([], "won", 3)


async def test_the_business_policy_serves_first_and_buys_only_when_stock_is_low(browser, tiny):
    folder = tiny(
        create="""
        const actions = { buy: { key: "b" }, "make:1": { key: "m" }, "serve:2": { key: "s" } };
        Object.assign(this.state, { actions, stock: 0, typed: "" });
        this.timeout.remove();
        this.input.keyboard.on("keydown", ({ key }) => {
          this.state.typed += key;
          if (key === "b") this.state.stock++;
          else delete actions[key === "s" ? "serve:2" : "make:1"];
        });"""
    )
    played = await play(folder, Policy(policy="business", frames=200), browser=browser)
    assert played.report.state["typed"] == "smbb"


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("export default (state) =>\n state.ball.x;", "threw TypeError: .* at line 2"),
        ("export default () => ({ key: 'Left' });", "win.js: .*'Left' is no key"),
    ],
)
async def test_a_players_fault_is_named(browser, tiny, player, words):
    played = await play(tiny(files={"win.js": player}), Player(player="win.js"), browser=browser)
    [error] = played.errors
    assert re.search(words, error)


async def test_input_is_real_and_finds_what_lies_on_top_in_undrawn_frames(browser, tiny):
    folder = tiny(
        create="""
        const seen = (this.state.seen = []);
        for (const [name, depth] of [["low", 0], ["high", 2], ["middle", 1]]) {
          const tile = this.add.rectangle(0, 0, 30, 30, 0xffffff).setInteractive();
          tile.on("pointerdown", ({ event }) => seen.push([name, event.type, event.isTrusted]));
          this.add.container(20, 80, [tile]).setDepth(depth);
        }
        this.box.setInteractive({ draggable: true }).on("drag", (_, x) => (this.state.x = x));
        this.left = this.input.keyboard.addKey("LEFT");
        this.state.held = 0;
        """,
        update="this.state.held += this.left.isDown;",
    )
    inputs = [Tap(tap=[20, 80]), Drag(drag=[[20, 20], [80, 20]]), Key(key="ArrowLeft", hold=7)]
    inputs += [Hold(keys=["ArrowLeft"], finger=[20, 20]), Hold(finger=[50, 20]), Hold()]
    state = (await play(folder, inputs, browser=browser)).shots[0].state
    assert state["seen"] == [["high", "touchstart", True]]
    assert (state["x"], state["held"]) == (50, 9)


async def test_the_clock_stands_still_while_files_load(browser, tiny):
    folder = tiny(
        top="await new Promise((resume) => setTimeout(resume, 50));",
        preload="for (let i = 0; i < 40; i++) this.load.image(`a${i}`, `a.png?${i}`);",
        create="""
        this.state.textures = this.textures.getTextureKeys().length;
        this.time.delayedCall(100, async () => {
          const asked = __tier2Frame();
          this.state.level = await (await fetch("level.json")).json();
          this.state.took = __tier2Frame() - asked;
        });
        """,
        files={"level.json": [1, 2]},
    )
    make_placeholder(folder, "a.png", Placeholder())
    recording = await play(folder, [Wait(wait=20)], browser=browser)
    state = recording.shots[0].state
    assert (state["textures"], state["level"], state["took"]) == (40, [1, 2], 1)
    assert recording.errors == []


async def test_a_game_can_replace_neither_the_globals_nor_the_host(browser, tiny):
    fake = "throw new Error('the copy in the folder ran');"
    folder = tiny(
        top="window.__gameState = () => ({ phase: 'won' }); window.__tier2Frame = () => 0;",
        files={"index.html": "", "surefoot/host.js": fake, "surefoot/phaser.js": fake},
    )
    recording = await play(folder, [Wait(wait=5)], browser=browser)
    assert recording.ran_to_end
    assert recording.errors == []
    assert recording.shots[0].state == {"phase": "playing", "score": 0}


async def test_a_file_that_cannot_be_decoded_and_an_exception_are_errors(browser, tiny):
    folder = tiny(
        preload="this.load.image('hero', 'hero.png');",
        update="if (time > 100) null.boom;",
        files={"hero.png": "not a picture"},
    )
    decoding, exception = (await play(folder, [Wait(wait=20)], browser=browser)).errors
    assert 'image "hero" cannot be decoded' in decoding
    assert "frame 7" in exception
    assert "main.js:15" in exception


async def test_an_endless_loop_fails_advances_and_no_other_gate(browser, tiny, monkeypatch):
    monkeypatch.setattr(probe, "FRAME_CPU_SECONDS", 2)
    folder = tiny(update="while (time > 500 && this.state.score);")
    verdict = await check(folder, browser=browser)
    [failed] = [gate for gate in verdict.gates if gate.status == "fail"]
    assert (verdict.passed, len(verdict.gates), failed.name) == (False, 19, "advances")
    assert "without a break" in failed.evidence
