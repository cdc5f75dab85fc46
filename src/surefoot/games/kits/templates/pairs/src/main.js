// Memory: turn two cards at a time, and find all the pairs.

import Phaser from "phaser";
import { theme } from "./kit/backdrop.js";
import { COLORS, darker, lighter, oval, paint } from "./kit/canvas.js";
import { beep, burst, float } from "./kit/effects.js";
import { Grid } from "./kit/grid.js";
import { texture } from "./kit/looks.js";
import { addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { counted, pace, plural, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { variants } from "./kit/variants.js";

const { card, pairs: PAIRS } = settings;
const FACES = variants(card, PAIRS);
// A limit of 0 is none, but there must be one of the two.
const SECONDS = settings.seconds && Math.max(3 * PAIRS + 3, settings.seconds);
const MISTAKES = settings.mistakes || (SECONDS ? 0 : 2 * PAIRS);
// A perfect memory may still miss once for each pair but the last. Where that would lose, the cards start face up.
const PREVIEW_SECONDS = MISTAKES && MISTAKES < PAIRS ? 1 + 0.6 * PAIRS : 0;

/** Shuffled so that the first two never match: no game is won by luck in reading order. */
function deal() {
  const faces = Phaser.Utils.Array.Shuffle([...FACES.keys(), ...FACES.keys()]);
  return faces[0] === faces[1] ? deal() : faces;
}

class Pairs extends GameScene {
  setUp() {
    this.grid = new Grid(this, 2 * PAIRS, [3, 6].includes(PAIRS) ? 3 : 4, 1.35);
    this.grid.addBoard();
    this.grid.addSlots(6);
    this.goal = addGoal(this, say(`Goal: find ${PAIRS} pairs`, `目标：找出 ${PAIRS} 对`));
    /** Each is null once its pair is found. */
    this.cards = deal().map((face, cell) => {
      const image = this.add.image(...this.grid.places[cell], this.back()).setName(card.name);
      return { face, image, up: false };
    });
    /** The cells that are face up. All but a single one turn back, or go, at `settleAt`. */
    this.open = PREVIEW_SECONDS ? [...this.cards.keys()] : [];
    this.settleAt = PREVIEW_SECONDS || Infinity;
    for (const cell of this.open) this.turn(cell, true);
    this.found = this.mistakes = this.streak = 0;
    this.grid.onPick((cell) => this.pick(cell), (cell) => this.cards[cell]?.image);
  }

  back() {
    const { width, height } = this.grid;
    const [x, y, r] = [width / 2, height / 2, width / 5];
    const color = COLORS[card.color];
    return paint(this, "card back", width, height, (pen) => {
      pen.fade(this.grid.outline(6), [lighter(color, 0.15), darker(color, 0.3)], 0, height).line(this.grid.outline(6), "#fffaf0", 3);
      pen.line(this.grid.outline(15), "#ffffff60", 2).line(oval(x, y, r * 1.2), "#ffffff60", 2);
      pen.fill(`M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}Z`, "#fffaf0");
    });
  }

  front(face) {
    const { width, height } = this.grid;
    const size = Math.round(0.66 * width);
    const picture = this.textures.get(texture(this, FACES[face], size)).getSourceImage();
    return paint(this, `card ${face}`, width, height, (pen) => {
      pen.fade(this.grid.outline(5), ["#fffdf7", lighter(COLORS[FACES[face].color], 0.7)], 0, height);
      pen.context.drawImage(picture, (width - size) / 2, (height - size) / 2);
    });
  }

  turn(cell, up) {
    const { face, image } = Object.assign(this.cards[cell], { up });
    image.setTexture(up ? this.front(face) : this.back());
    this.tweens.add({ targets: image, scaleX: { from: 0.1, to: 1 }, duration: 160, ease: "Quad.Out" });
  }

  pick(cell) {
    if (this.open.length > 1) this.settle();
    if (!this.cards[cell] || this.cards[cell].up) return;
    this.turn(cell, true);
    beep(this, 420, 520, 0.05);
    if (this.open.push(cell) < 2) return;
    this.settleAt = this.elapsed + (this.matched ? 0.35 : 0.9 / pace);
  }

  get matched() {
    const [first, second] = this.open.map((cell) => this.cards[cell].face);
    return this.open.length === 2 && first === second;
  }

  settle() {
    const { open, matched } = this;
    this.open = [];
    this.settleAt = Infinity;
    if (matched) return this.collect(open);
    for (const cell of open) this.turn(cell, false);
    if (open.length > 2) return;
    this.streak = 0;
    beep(this, 240, 160);
    if (++this.mistakes === MISTAKES) this.lose(say("Too many mistakes.", "翻错太多次了。"));
  }

  collect(cells) {
    const points = 10 * ++this.streak;
    this.score += points;
    for (const cell of cells) {
      burst(this, ...this.grid.places[cell], FACES[this.cards[cell].face].color, 12, 80);
      this.cards[cell].image.destroy();
      this.cards[cell] = null;
    }
    float(this, ...this.grid.places[cells[1]], `+${points}`, theme.accent);
    beep(this, 600 + 60 * this.streak);
    this.goal.show(++this.found / PAIRS);
    if (this.found === PAIRS) this.end("won", say(`You found all ${PAIRS} pairs.`, `你找出了全部 ${PAIRS} 对。`));
  }

  lose(cause) {
    this.end("lost", say(`${cause} You found ${this.found} of ${PAIRS} pairs.`, `${cause}${PAIRS} 对中找出了 ${this.found} 对。`));
  }

  step() {
    if (this.elapsed >= this.settleAt) this.settle();
    if (SECONDS && this.elapsed >= SECONDS) this.lose(say("Out of time.", "时间到了。"));
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      [say("Pairs", "配对")]: this.found,
      ...(MISTAKES && { [say("Lives", "机会")]: MISTAKES - this.mistakes }),
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
    };
  }

  /** Only what can be seen: a card is its face's number, "down" or "gone". */
  view() {
    const cards = this.cards.map((each) => (!each ? "gone" : each.up ? each.face : "down"));
    return { cards, found: this.found, mistakes: this.mistakes, places: this.grid.places };
  }
}

export default [
  startScreen({
    goal: [
      say(`Find all ${PAIRS} pairs of ${plural(card.name)}`, `找出全部 ${PAIRS} 对${card.name}`),
      SECONDS ? say(` within ${SECONDS} seconds. `, `，限时 ${SECONDS} 秒。`) : say(". ", "。"),
      MISTAKES ? say(`${counted(MISTAKES, "mistake")} and you lose.`, `翻错 ${MISTAKES} 次就输。`) : "",
    ].join(""),
    controls: say("Tap two to turn them over.\nKeys: arrows to move, Space to turn.", "点击翻开两张。\n键盘：方向键移动，空格翻牌。"),
    pieces: FACES.slice(0, 4).map((face) => ({ ...face, name: "" })),
  }),
  Pairs,
];
