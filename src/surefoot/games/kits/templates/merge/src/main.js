// Slide and merge: equal tiles join, until one shows the target.

import { Board } from "./board.js";
import { COLORS, INK, darker, lighter, paint } from "./kit/canvas.js";
import { beep, burst, pop } from "./kit/effects.js";
import { ARROWS, Grid } from "./kit/grid.js";
import { BARS, texture } from "./kit/looks.js";
import { addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { pace, plural, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { variants } from "./kit/variants.js";
import { addText } from "./kit/widgets.js";

const { tile, rows: size } = settings;
// A small board has no room for a large target, and a large board makes a small one by chance.
const [LEAST, MOST] = { 3: [64, 128], 4: [64, 2048], 5: [256, 2048] }[size];
const TARGET = Math.min(MOST, Math.max(LEAST, settings.target));
const SECONDS = settings.seconds && Math.max(Math.ceil(TARGET / 6) + 5, settings.seconds);
/** How 2, 4, 8 and so on look. */
const RANKS = variants(tile, 11);
const SLIDE = 90 / pace;

class Merge extends GameScene {
  setUp() {
    this.board = new Board(size);
    this.grid = new Grid(this, size * size, size);
    this.grid.addBoard();
    this.grid.addSlots(5);
    this.goal = addGoal(this, say(`Goal: make ${TARGET}`, `目标：合成 ${TARGET}`));
    this.tiles = [];
    this.slides = 0;
    this.sliding = null;
    this.addTile(this.board.add());
    this.addTile(this.board.add());
    this.onKey((key) => key in ARROWS && this.slide(ARROWS[key]));
    this.grid.onSwipe((way) => this.slide(way));
  }

  addTile(cell) {
    const number = this.board.cells[cell];
    const rank = RANKS[Math.log2(number) - 1];
    const { width } = this.grid;
    const color = lighter(COLORS[rank.color], 0.45);
    const face = paint(this, `tile ${number}`, width, width, (pen) => {
      pen.fade(this.grid.outline(6), [lighter(color), color], 0, width).line(this.grid.outline(6), darker(color, 0.25), 3);
    });
    // A brick is a plain tile. Any other look is drawn over the number.
    const plain = BARS.includes(tile.look);
    const parts = [
      this.add.image(0, 0, face),
      ...(plain ? [] : [this.add.image(0, -0.14 * width, texture(this, rank, Math.round(0.46 * width)))]),
      addText(this, 0, plain ? 0 : 0.26 * width, number, { size: Math.round(width * (plain ? 0.42 : 0.24)), color: INK, width: width - 22 }),
    ];
    return (this.tiles[cell] = this.add.container(...this.grid.places[cell], parts).setName(tile.name));
  }

  slide([dx, dy]) {
    this.land();
    if (this.phase !== "playing") return;
    const steps = this.board.slide(dx, dy);
    if (!steps.length) {
      for (const each of this.tiles.filter(Boolean)) pop(this, each, 0.94);
      return;
    }
    const glides = steps.map(({ from, to }) => {
      const [x, y] = this.grid.places[to];
      return this.tweens.add({ targets: this.tiles[from], x, y, duration: SLIDE, ease: "Quad.Out" });
    });
    this.sliding = { steps, glides, until: this.elapsed + SLIDE / 1000 };
    this.slides++;
  }

  /** Completes the slide that is under way, early if the player is quick. */
  land() {
    if (!this.sliding) return;
    const { steps, glides } = this.sliding;
    this.sliding = null;
    for (const glide of glides) glide.stop();
    for (const { from, to, merges } of steps) {
      const moved = this.tiles[from].setPosition(...this.grid.places[to]);
      this.tiles[from] = null;
      if (merges) this.join(moved, to);
      else this.tiles[to] = moved;
    }
    pop(this, this.addTile(this.board.add()), 0.3);

    const { largest, stuck } = this.board;
    this.goal.show(Math.log2(largest) / Math.log2(TARGET));
    if (largest >= TARGET) this.end("won", say(`You made ${TARGET} in ${this.slides} slides.`, `你用 ${this.slides} 步合成了 ${TARGET}。`));
    else if (stuck) this.end("lost", say("The board is full, and nothing can merge.", "棋盘满了，无法再合成。"));
  }

  join(moved, cell) {
    const number = this.board.cells[cell];
    moved.destroy();
    this.tiles[cell].destroy();
    pop(this, this.addTile(cell));
    if (number >= 16) burst(this, ...this.grid.places[cell], RANKS[Math.log2(number) - 1].color, 8, 80);
    beep(this, 260 + 60 * Math.log2(number));
    this.score += number;
  }

  step() {
    if (this.elapsed >= this.sliding?.until) this.land();
    if (SECONDS && this.elapsed >= SECONDS) this.end("lost", say(`Time ran out before ${TARGET}.`, `时间到了，还没合成 ${TARGET}。`));
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      [say("Largest", "最大")]: this.board.largest,
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
    };
  }

  view() {
    return { size, cells: this.board.cells, sliding: !!this.sliding, timed: !!SECONDS };
  }
}

export default [
  startScreen({
    goal: say(
      `Equal ${plural(tile.name)} merge and double. Make ${TARGET} before the board fills${SECONDS ? `, within ${SECONDS} seconds` : ""}.`,
      `相同的${tile.name}相撞就会合成。在棋盘填满之前${SECONDS ? `、${SECONDS} 秒之内` : ""}合成 ${TARGET}。`,
    ),
    controls: say("Swipe, or press an arrow key, to slide them all.", "滑动屏幕或按方向键，让它们一起移动。"),
    pieces: RANKS.slice(0, 4).map((rank, i) => ({ ...rank, ...(BARS.includes(tile.look) && { look: tile.look }), name: `${2 << i}` })),
  }),
  Merge,
];
