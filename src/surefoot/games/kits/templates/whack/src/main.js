// Whack: hit what pops up before it ducks, and leave the hazard alone.

import Phaser from "phaser";
import { theme } from "./kit/backdrop.js";
import { COLORS, INK, box, darker, lighter, mix, oval, paint } from "./kit/canvas.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { Grid } from "./kit/grid.js";
import { addPiece } from "./kit/looks.js";
import { addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { counted, pace, plural, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { addText } from "./kit/widgets.js";

const { mole, hazard, rows, columns, lives: LIVES, target: TARGET } = settings;
// A limit of 0 is none, but there must be one of the two.
const SECONDS = settings.seconds ? Math.max(10, settings.seconds) : LIVES ? 0 : 30;
// A hit is worth so much, and moles come so often, that a person can reach the goal.
const MOST_HITS = Math.min(60, Math.floor(1.5 * SECONDS) || 60);
const POINTS = Phaser.Math.Clamp(settings.points, Math.ceil(TARGET / MOST_HITS), Math.floor(TARGET / 3));
const HITS = Math.ceil(TARGET / POINTS);
const SECONDS_BETWEEN = Math.min(1 / pace, ((SECONDS || Infinity) - 1.5) / (1.35 * HITS));
const SECONDS_UP = 1.6 / pace;
const NUMBERED = rows * columns <= 9;

class Whack extends GameScene {
  setUp() {
    this.grid = new Grid(this, rows * columns, columns, 1.15);
    this.grid.addBoard(darker(theme.land, 0.15));
    this.goal = addGoal(this, say(`Goal: ${TARGET} points`, `目标：${TARGET} 分`));
    this.holes = this.grid.places.map((place, cell) => this.addHole(place, cell));
    this.hammer = this.addHammer();
    /** For each hole, null or what is up: `{ piece, image, until }`. */
    this.up = this.holes.map(() => null);
    this.lives = LIVES;
    this.risen = 0;
    this.struck = -1;
    this.nextAt = 0.5;
    this.grid.onPick((cell) => this.strike(cell), (cell) => this.aim(cell));
    this.onKey((key) => NUMBERED && key - 1 in this.holes && this.strike(key - 1));
  }

  addHole([x, y], cell) {
    const { width, height } = this.grid;
    const soil = mix(theme.land, "#8a5a32", 0.75);
    const key = paint(this, "hole picture", width, Math.round(0.4 * width), (pen) => {
      pen.context.scale(width / 100, width / 100);
      pen.fade(oval(50, 20, 45, 19), [lighter(soil, 0.25), darker(soil, 0.2)], 0, 40).fade(oval(50, 18, 38, 12), [INK, darker(soil, 0.7)], 6, 34);
    });
    if (NUMBERED) addText(this, x, y + 0.4 * height, cell + 1, { size: 16, outline: true }).setDepth(1);
    return this.add.image(x, y + 0.24 * height, key).setName(settings.hole);
  }

  addHammer() {
    const key = paint(this, "hammer picture", 80, 80, (pen) => {
      pen.context.scale(0.8, 0.8);
      pen.solid(box(44, 30, 13, 66, 6), "#e0a868").solid(box(14, 6, 72, 36, 9), COLORS.red).fill(box(26, 6, 7, 36) + box(67, 6, 7, 36), "#fff8");
    });
    return this.add.image(420, 170, key).setName(settings.hammer).setOrigin(0.5, 0.9).setAngle(15).setDepth(60);
  }

  aim(cell) {
    const [x, y] = this.grid.places[cell];
    this.hammer.setPosition(Math.min(430, x + 0.36 * this.grid.width), y);
    return this.holes[cell];
  }

  strike(cell) {
    pop(this, this.aim(cell), 1.1);
    this.tweens.add({ targets: this.hammer, angle: { from: -75, to: 15 }, duration: 220, ease: "Quad.In" });
    this.struck = cell;
    if (!this.up[cell]) return beep(this, 160, 120, 0.05);
    const { piece, image } = this.up[cell];
    this.up[cell] = null;
    image.destroy();
    burst(this, ...this.grid.places[cell], piece === mole ? piece.color : "orange", 14, 80);
    if (piece === hazard) return this.penalise(cell, say(`You hit too many ${plural(hazard.name)}.`, `你打中了太多${hazard.name}。`));
    this.gain(POINTS);
    float(this, ...this.grid.places[cell], `+${POINTS}`, theme.accent);
    beep(this);
    if (this.score >= TARGET) this.end("won", say(`You scored ${TARGET} in ${Math.ceil(this.elapsed)} seconds.`, `你在 ${Math.ceil(this.elapsed)} 秒内得到了 ${TARGET} 分。`));
  }

  gain(points) {
    this.score = Math.max(0, this.score + points);
    this.goal.show(this.score / TARGET);
  }

  /** Costs a life or, in a game without lives, a hit. */
  penalise(cell, cause) {
    shake(this);
    float(this, ...this.grid.places[cell], LIVES ? say("-1 life", "生命 -1") : `-${POINTS}`, "#ff9a94");
    if (!LIVES) this.gain(-POINTS);
    else if (!--this.lives) this.end("lost", cause);
  }

  /** Never from the hole that was struck last, so that hammering one hole gets nothing. */
  raise(piece) {
    const free = [...this.up.keys()].filter((cell) => !this.up[cell] && cell !== this.struck);
    if (!free.length) return;
    const cell = Phaser.Utils.Array.GetRandom(free);
    const { x, y } = this.holes[cell];
    const image = addPiece(this, piece, x, y + 0.07 * this.grid.width, Math.round(0.66 * this.grid.width)).setOrigin(0.5, 1);
    this.tweens.add({ targets: image, scaleY: { from: 0.1, to: 1 }, duration: 200, ease: "Back.Out" });
    // They stay a little less long as the goal comes near.
    this.up[cell] = { piece, image, until: this.elapsed + SECONDS_UP * (1 - (0.25 * this.score) / TARGET) };
  }

  duck(cell) {
    const { image } = this.up[cell];
    this.up[cell] = null;
    this.tweens.add({ targets: image, scaleY: 0, duration: 120, onComplete: () => image.destroy() });
    if (LIVES && !hazard) this.penalise(cell, say(`Too many ${plural(mole.name)} got away.`, `跑掉的${mole.name}太多了。`));
  }

  step() {
    this.up.forEach((each, cell) => each && this.elapsed >= each.until && this.duck(cell));
    if (this.elapsed >= this.nextAt) {
      this.nextAt += SECONDS_BETWEEN;
      this.raise(mole);
      const calm = !this.up.some((each) => each?.piece === hazard);
      if (hazard && ++this.risen % 2 === 0 && calm) this.raise(hazard);
    }
    const short = TARGET - this.score;
    if (SECONDS && this.elapsed >= SECONDS) this.end("lost", say(`Out of time, ${short} short of the goal.`, `时间到了，还差 ${short} 分。`));
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      ...(LIVES && { [say("Lives", "生命")]: this.lives }),
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
    };
  }

  view() {
    const placesOf = (piece) => this.grid.places.filter((_, cell) => this.up[cell] && this.up[cell].piece === piece);
    return { moles: placesOf(mole), hazards: placesOf(hazard), lives: this.lives, struck: this.struck };
  }
}

const cost = LIVES ? say("a life", "一条命") : say("points", "分");
const warning = hazard
  ? say(`Hitting ${plural(hazard.name)} costs ${cost}.`, `打中${hazard.name}会扣${cost}。`)
  : say(`You lose if you miss ${counted(LIVES, mole.name)}.`, `漏掉 ${counted(LIVES, mole.name)}就输。`);

export default [
  startScreen({
    goal: [
      say(`Hit ${counted(HITS, mole.name)}`, `打中 ${counted(HITS, mole.name)}`),
      SECONDS ? say(` within ${SECONDS} seconds. `, `，限时 ${SECONDS} 秒。`) : say(". ", "。"),
      hazard || LIVES ? warning : "",
    ].join(""),
    controls: say(
      `Tap them as they pop up.\nKeys: ${NUMBERED ? "a hole's number, or " : ""}arrows and Space.`,
      `一冒头就点击。\n键盘：${NUMBERED ? "按洞口的数字，或用" : ""}方向键和空格。`,
    ),
    pieces: [mole, hazard].filter(Boolean),
  }),
  Whack,
];
