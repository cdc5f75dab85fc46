import Phaser from "phaser";

const LEVEL = [
  "########",
  "#      #",
  "# @$ . #",
  "#  #   #",
  "#  $ . #",
  "#      #",
  "########",
];
const TILE = 56;
const STEPS = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], DOWN: [0, 1] };
const pixel = (col, row) => ({ x: 60 + col * TILE, y: 90 + row * TILE });
const isWall = (col, row) => LEVEL[row][col] === "#";
const isHome = ({ col, row }) => LEVEL[row][col] === ".";

export default class Warehouse extends Phaser.Scene {
  create() {
    this.outcome = null;
    this.steps = 0;
    this.crates = [];
    this.cameras.main.setBackgroundColor(0x2d2a32);
    LEVEL.forEach((line, row) => [...line].forEach((mark, col) => this.place(mark, col, row)));
    this.counter = this.add.text(32, 20, "Steps: 0", { font: "22px Arial" });
    this.add.text(256, 482, "Arrow keys push the crates onto the green spots. R restarts.", { font: "15px Arial", color: "#bbb" }).setOrigin(0.5);
    for (const [key, step] of Object.entries(STEPS)) this.input.keyboard.on(`keydown-${key}`, () => this.walk(...step));
    this.input.keyboard.on("keydown-R", () => this.scene.restart());
  }

  place(mark, col, row) {
    const { x, y } = pixel(col, row);
    this.add.rectangle(x, y, TILE - 2, TILE - 2, mark === "#" ? 0x6d6875 : 0x3d3a45).setName(mark === "#" ? "wall" : "floor");
    if (mark === ".") this.add.circle(x, y, 12, 0x80ed99).setName("spot");
    if (mark === "@") this.keeper = { col, row, view: this.add.star(x, y, 5, 12, 24, 0x4cc9f0).setName("keeper").setDepth(1) };
    if (mark === "$") this.crates.push({ col, row, view: this.add.rectangle(x, y, 44, 44, 0xd4a373).setName("crate").setDepth(1) });
  }

  crateAt(col, row) {
    return this.crates.find((crate) => crate.col === col && crate.row === row);
  }

  walk(dx, dy) {
    const [col, row] = [this.keeper.col + dx, this.keeper.row + dy];
    const crate = this.crateAt(col, row);
    if (this.outcome || isWall(col, row)) return;
    if (crate && (isWall(col + dx, row + dy) || this.crateAt(col + dx, row + dy))) return;
    for (const piece of crate ? [this.keeper, crate] : [this.keeper]) {
      piece.col += dx;
      piece.row += dy;
      this.tweens.add({ targets: piece.view, ...pixel(piece.col, piece.row), duration: 90 });
    }
    this.counter.setText(`Steps: ${++this.steps}`);
    if (this.crates.every(isHome)) this.announce("won", "Level complete!");
    else if (crate && Object.values(STEPS).some(([x, y]) => this.isOuterWall(crate.col + x, crate.row + y))) {
      this.announce("lost", "That crate is stuck. Press R.");
    }
  }

  isOuterWall(col, row) {
    return col % (LEVEL[0].length - 1) === 0 || row % (LEVEL.length - 1) === 0;
  }

  announce(outcome, words) {
    this.outcome = outcome;
    const style = { font: "bold 30px Arial", backgroundColor: "#000000cc", padding: { x: 18, y: 14 } };
    const banner = this.add.text(256, 258, words, style).setOrigin(0.5).setDepth(2).setAlpha(0);
    this.tweens.add({ targets: banner, alpha: 1, delay: 300, duration: 600 });
  }

  _forensicsView() {
    return { phase: this.outcome ?? "playing", steps: this.steps, crates: this.crates.map(({ col, row }) => [col, row]) };
  }
}
