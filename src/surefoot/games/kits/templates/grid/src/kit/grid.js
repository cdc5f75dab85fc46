// Where the cells of a board lie, and how a finger, a mouse or the keys choose one. Cells are numbered row by row.

import { theme } from "./backdrop.js";
import { INK, box, paint } from "./canvas.js";
import { pop } from "./effects.js";
import { addPanel } from "./widgets.js";

const AREA = { x: 240, y: 425, width: 432, height: 560 };
const LARGEST = 144;
const SWIPE = 22;

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  /** `tall` is a cell's height over its width, where there is room. A short last row is centred. */
  constructor(scene, count, columns, tall = 1) {
    const rows = Math.ceil(count / columns);
    const width = Math.floor(Math.min(LARGEST, AREA.width / columns, AREA.height / rows));
    const height = Math.floor(Math.min(width * tall, AREA.height / rows));
    Object.assign(this, { scene, rows, columns, width, height });
    /** The [x, y] of each cell's centre. */
    this.places = Array.from({ length: count }, (_, cell) => {
      const row = Math.floor(cell / columns);
      const inRow = Math.min(columns, count - row * columns);
      return [AREA.x + ((cell % columns) - (inRow - 1) / 2) * width, AREA.y + (row - (rows - 1) / 2) * height];
    });
  }

  addBoard(color) {
    addPanel(this.scene, AREA.x, AREA.y, this.columns * this.width + 24, this.rows * this.height + 24, color);
  }

  /** A faint square in each cell. */
  addSlots(gap) {
    const { scene, width, height } = this;
    const key = paint(scene, "slot", width, height, (pen) => pen.fill(this.outline(gap), "#ffffff18"));
    for (const place of this.places) scene.add.image(...place, key);
  }

  /** The path of a cell, less a gap on each side. */
  outline(gap) {
    return box(gap, gap, this.width - 2 * gap, this.height - 2 * gap, this.width / 8);
  }

  /** A hidden frame that fits one cell. */
  addFrame(color) {
    const draw = (pen) => pen.line(this.outline(4), INK, 8).line(this.outline(4), color, 4);
    const key = paint(this.scene, `frame ${color}`, this.width, this.height, draw);
    return this.scene.add.image(0, 0, key).setDepth(50).setVisible(false);
  }

  /** The cell under a point, or -1. */
  cellAt({ x, y }) {
    return this.places.findIndex(([px, py]) => Math.abs(x - px) <= this.width / 2 && Math.abs(y - py) <= this.height / 2);
  }

  /** The next cell in a direction, or -1 at the edge. */
  beside(cell, [dx, dy]) {
    const column = (cell % this.columns) + dx;
    const next = cell + dx + dy * this.columns;
    return column >= 0 && column < this.columns && next in this.places ? next : -1;
  }

  /** `pick(cell)` at a tap, or at Space or Enter on the cursor. When an arrow moves that, `reach(cell)` gives the piece there. */
  onPick(pick, reach) {
    const { scene } = this;
    const frame = this.addFrame(theme.accent);
    let cursor = Math.floor(this.rows / 2) * this.columns + Math.floor(this.columns / 2);
    cursor = Math.min(cursor, this.places.length - 1);
    scene.onTap((pointer) => {
      const cell = this.cellAt(pointer);
      frame.setVisible(false);
      if (cell >= 0) pick((cursor = cell));
    });
    scene.onKey((key) => {
      if (key in ARROWS) {
        const next = this.beside(cursor, ARROWS[key]);
        if (next >= 0) cursor = next;
        const piece = reach(cursor);
        if (piece) pop(scene, piece, 1.12);
      } else if (key === "Space" || key === "Enter") pick(cursor);
      else return;
      frame.setVisible(true).setPosition(...this.places[cursor]);
    });
  }

  /** `handle([dx, dy], cell)` once for each swipe, with the cell in which it began. */
  onSwipe(handle) {
    let from = null;
    this.scene.onTap(({ x, y }) => (from = { x, y }));
    this.scene.input.on("pointermove", ({ x, y, isDown }) => {
      if (!from || !isDown || this.scene.phase !== "playing") return;
      const [dx, dy] = [x - from.x, y - from.y];
      if (Math.hypot(dx, dy) < SWIPE) return;
      handle(Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy)], this.cellAt(from));
      from = null;
    });
  }
}
