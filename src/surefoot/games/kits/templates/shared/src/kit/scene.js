// What every game here has: a backdrop, a HUD, an ending and a restart.

import Phaser from "phaser";
import { addBackdrop, theme } from "./backdrop.js";
import { COLORS, INK, hex } from "./canvas.js";
import { beep, burst } from "./effects.js";
import { Hud } from "./hud.js";
import { say } from "./settings.js";
import { addButton, addPanel, addText } from "./widgets.js";

const everyIn = (list) => list.flatMap((object) => (object.list ? everyIn(object.list) : object));

/**
 * A game extends this, adds to `this.score`, calls `end()`, and has:
 *   setUp()      makes the pieces and resets every field, at the start and at each restart
 *   step(dt)     one frame of play, of `dt` seconds
 *   figures()    what the HUD shows: `{ Score: 0, Lives: 3 }`
 *   view()       the state that the players in players/ read
 */
export class GameScene extends Phaser.Scene {
  constructor() {
    super("game");
  }

  create() {
    this.phase = "playing";
    this.score = 0;
    /** Seconds of play so far. */
    this.elapsed = 0;
    this.keys = this.input.keyboard.addKeys("LEFT,RIGHT,UP,DOWN,SPACE,A,D,W,S");
    addBackdrop(this);
    this.setUp();
    this.hud = new Hud(this, this.figures());
  }

  update(_, delta) {
    if (this.phase !== "playing") return;
    const dt = Math.min(delta / 1000, 1 / 30);
    this.elapsed += dt;
    this.step(dt);
    this.hud.show(this.figures());
  }

  /** -1, 0 or 1, from the left and right arrows or A and D. */
  get heading() {
    const { LEFT, RIGHT, A, D } = this.keys;
    return (RIGHT.isDown || D.isDown) - (LEFT.isDown || A.isDown);
  }

  /** `handle(pointer)` at each touch or click, until the ending. */
  onTap(handle) {
    this.input.on("pointerdown", (pointer) => this.phase === "playing" && handle(pointer));
  }

  /** `handle(key)` at each press, until the ending. Keys are the browser's: "ArrowLeft", "a", "1", but "Space". */
  onKey(handle) {
    this.input.keyboard.on("keydown", (event) => {
      if (this.phase === "playing" && !event.repeat) handle(event.key === " " ? "Space" : event.key);
    });
  }

  /** `phase` is "won" or "lost", and `why` is a sentence. Only the first call counts. */
  end(phase, why) {
    if (this.phase !== "playing") return;
    this.phase = phase;
    this.physics.pause();
    this.time.removeAllEvents();
    this.hud.show(this.figures());
    this.showEnding(phase === "won", why);
  }

  showEnding(won, why) {
    const { centerX: x, centerY: y, width, height, scrollX, scrollY } = this.cameras.main;
    const best = Math.max(this.score, this.registry.get("best") ?? 0);
    this.registry.set("best", best);

    // Words under the card would show through its own.
    const covered = new Phaser.Geom.Rectangle(x - 200, y - 160, 400, 320);
    for (const text of everyIn(this.children.list).filter((object) => object.type === "Text")) {
      const bounds = Phaser.Geom.Rectangle.Offset(text.getBounds(), -scrollX * text.scrollFactorX, -scrollY * text.scrollFactorY);
      if (Phaser.Geom.Rectangle.Overlaps(covered, bounds)) text.setVisible(false);
    }

    // A player who is still tapping should see the ending first.
    const shownAt = this.time.now;
    const again = () => this.time.now - shownAt > 450 && this.scene.restart();
    this.input.keyboard.on("keydown", (event) => [" ", "Enter", "r"].includes(event.key) && !event.repeat && again());

    this.add.rectangle(x, y, width, height, hex(INK), 0.45).setScrollFactor(0).setDepth(400);
    const heading = won ? say("You win!", "你赢了！") : say("Game over", "游戏结束");
    const card = [
      addPanel(this, x, y, 400, 320),
      addText(this, x, y - 108, heading, { size: 44, color: won ? theme.accent : "#ff9a94" }),
      addText(this, x, y - 36, why, { size: 21, width: 350, lines: 2 }),
      addText(this, x, y + 28, say(`Score ${this.score}   ·   Best ${best}`, `得分 ${this.score}   ·   最高 ${best}`), { size: 18 }),
      ...addButton(this, x, y + 102, say("Play again", "再玩一次"), again),
    ];
    for (const part of card) part.setScrollFactor(0).setDepth(1000);

    beep(this, ...(won ? [520, 1560, 0.5] : [330, 80, 0.6]));
    for (const [i, color] of won ? Object.keys(COLORS).slice(0, 6).entries() : []) {
      burst(this, scrollX + x + (i % 3 - 1) * 170, scrollY + y + (i < 3 ? -170 : 170), color, 14, 170);
    }
  }

  _forensicsView() {
    return { phase: this.phase, score: this.score, ...this.view() };
  }
}
