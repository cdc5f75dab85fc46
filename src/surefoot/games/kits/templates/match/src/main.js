// Match three: swap neighbours to make lines, and reach the score in time.

import { Board } from "./board.js";
import { theme } from "./kit/backdrop.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { Grid } from "./kit/grid.js";
import { addPiece } from "./kit/looks.js";
import { addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { pace, plural, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { variants } from "./kit/variants.js";

const { tile, rows, columns, target: TARGET } = settings;
const KINDS = variants(tile, settings.kinds);
// A limit of 0 is none, but there must be one of the two.
const SECONDS = settings.seconds && Math.max(15, settings.seconds);
const MOVES = settings.moves ? Math.max(5, settings.moves) : SECONDS ? 0 : 20;
// A tile is worth so much that the target takes good swaps for most of the game.
const SWAPS = Math.min(MOVES || 40, Math.floor(SECONDS / 3) || Infinity);
const TILES_PER_SWAP = { 4: 7, 5: 5.2, 6: 4.2 }[KINDS.length];
const POINTS = Math.ceil(TARGET / (SWAPS * TILES_PER_SWAP));
const HINT_SECONDS = 6;

class Match extends GameScene {
  setUp() {
    this.board = Board.deal(settings, Math.ceil(TARGET / POINTS), SWAPS);
    this.grid = new Grid(this, rows * columns, columns);
    this.grid.addBoard();
    this.grid.addSlots(2);
    this.goal = addGoal(this, say(`Goal: ${TARGET} points`, `目标：${TARGET} 分`));
    this.marker = this.grid.addFrame("#ffffff");
    this.tiles = this.board.cells.map((_, cell) => this.addTile(cell));
    this.moves = 0;
    this.select(-1);
    this.rest();

    const reach = (cell) => (this.selected < 0 ? this.tiles[cell] : this.pick(cell));
    this.grid.onPick((cell) => this.pick(cell), reach);
    this.grid.onSwipe((way, cell) => cell >= 0 && this.swap(cell, this.grid.beside(cell, way)));
  }

  addTile(cell) {
    return addPiece(this, KINDS[this.board.cells[cell]], ...this.grid.places[cell], Math.round(this.grid.width * 0.8));
  }

  pick(cell) {
    if (this.busy) return;
    if (this.selected >= 0 && this.board.adjacent(this.selected, cell)) this.swap(this.selected, cell);
    else this.select(cell === this.selected ? -1 : cell);
  }

  select(cell) {
    this.selected = cell;
    this.marker.setVisible(cell >= 0).setDepth(51);
    if (cell < 0) return;
    this.marker.setPosition(...this.grid.places[cell]);
    pop(this, this.tiles[cell]);
  }

  swap(a, b) {
    if (this.busy || b < 0) return;
    this.busy = true;
    this.moves++;
    this.select(-1);
    this.exchange(a, b);
    this.after(160, () => {
      if (this.board.lined.length) return this.clear(1);
      shake(this);
      this.exchange(a, b);
      this.after(160, () => this.rest());
    });
  }

  exchange(a, b) {
    this.board.swap(a, b);
    [this.tiles[a], this.tiles[b]] = [this.tiles[b], this.tiles[a]];
    for (const cell of [a, b]) this.glide(cell, 140, "Sine.InOut");
  }

  /** Clears the lines, then any that the falling tiles make. `chain` counts these rounds. */
  clear(chain) {
    const gone = this.board.lined;
    if (!gone.length) return this.rest();
    for (const cell of gone) {
      burst(this, ...this.grid.places[cell], KINDS[this.board.cells[cell]].color, 5, 45);
      this.tiles[cell].destroy();
    }
    this.score += gone.length * POINTS;
    const cheer = chain > 1 ? say(" Combo!", " 连消！") : "";
    float(this, ...this.grid.places[gone[1]], `+${gone.length * POINTS}${cheer}`, theme.accent);
    beep(this, 440 + 90 * chain);

    this.tiles = this.board.clear(gone).map((from, cell) => {
      if (from >= 0) return this.tiles[from];
      const fresh = this.addTile(cell).setAlpha(0);
      return fresh.setY(fresh.y - ((cell - from) / columns) * this.grid.height);
    });
    this.tiles.forEach((_, cell) => this.glide(cell, 300, "Quad.In"));
    this.after(360, () => this.clear(chain + 1));
  }

  /** The board is still: the game ends, or waits for the next swap. */
  rest() {
    if (this.score >= TARGET || (MOVES && this.moves >= MOVES)) return this.finish(say("Out of moves", "步数用完了"));
    if (!this.board.bestSwap) {
      this.board.renew();
      for (const old of this.tiles) old.destroy();
      this.tiles = this.board.cells.map((_, cell) => this.addTile(cell));
      float(this, 240, 420, say("No swaps left: a new board", "无法消除，重新发牌"));
    }
    this.busy = false;
    this.hint = this.board.bestSwap;
    this.hintAt = this.elapsed + HINT_SECONDS;
  }

  finish(cause) {
    const short = TARGET - this.score;
    if (short > 0) this.end("lost", say(`${cause}, ${short} short of the goal.`, `${cause}，还差 ${short} 分。`));
    else this.end("won", say(`You reached ${TARGET} points with move ${this.moves}.`, `你用 ${this.moves} 步达到了 ${TARGET} 分。`));
  }

  step() {
    this.goal.show(this.score / TARGET);
    if (SECONDS && this.elapsed >= SECONDS) return this.finish(say("Out of time", "时间到了"));
    if (this.busy || this.elapsed < this.hintAt) return;
    for (const cell of this.hint) pop(this, this.tiles[cell], 1.3);
    this.hintAt += 1;
  }

  glide(cell, milliseconds, ease) {
    const [x, y] = this.grid.places[cell];
    const piece = this.tiles[cell];
    if (piece.x !== x || piece.y !== y) this.tweens.add({ targets: piece, x, y, alpha: 1, duration: milliseconds / pace, ease });
  }

  after(milliseconds, then) {
    this.time.delayedCall(milliseconds / pace, then);
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      ...(MOVES && { [say("Moves", "步数")]: MOVES - this.moves }),
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
    };
  }

  view() {
    const { busy, hint, selected } = this;
    const movesLeft = MOVES ? MOVES - this.moves : null;
    return { busy, hint, selected, movesLeft, columns, cells: this.board.cells, places: this.grid.places };
  }
}

const limits = [MOVES && say(`${MOVES} moves`, `${MOVES} 步`), SECONDS && say(`${SECONDS} seconds`, `${SECONDS} 秒`)].filter(Boolean);

export default [
  startScreen({
    goal: say(
      `Line up three ${plural(tile.name)} of a kind. Score ${TARGET} within ${limits.join(" and ")}.${MOVES ? " Every swap counts." : ""}`,
      `把三个相同的${tile.name}连成一线，在 ${limits.join("、")}内得到 ${TARGET} 分。${MOVES ? "换错也算一步。" : ""}`,
    ),
    controls: say(
      "Drag one onto its neighbour, or tap both.\nKeys: arrows move; Space, then an arrow, swaps.",
      "拖动或依次点击相邻的两个来交换。\n键盘：方向键移动，按空格再按方向键交换。",
    ),
    pieces: KINDS.map((kind) => ({ ...kind, name: "" })),
  }),
  Match,
];
