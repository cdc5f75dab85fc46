// A grid puzzle, played by tapping or dragging.

import Phaser from "phaser";

const MOVES = 4;
const centre = (cell) => [50 + (cell % 3) * 100, 50 + Math.floor(cell / 3) * 100];

export default class Slide extends Phaser.Scene {
  create() {
    this.cells = [1, 2, 3, 0, 4, 6, 7, 5, 8];
    this.moves = 0;
    this.status = this.add.text(150, 320, `${MOVES} moves left`).setOrigin(0.5);
    this.input.dragDistanceThreshold = 8;
    this.cells.forEach((number, cell) => number && this.tile(number, cell));
  }

  tile(number, cell) {
    const tile = this.add.container(...centre(cell), [
      this.add.rectangle(0, 0, 94, 94, 0x3d7068),
      this.add.text(0, 0, number, { fontSize: 40 }).setOrigin(0.5),
    ]);
    tile.setSize(94, 94).setInteractive({ draggable: true });
    tile.on("drag", (_, x, y) => tile.setPosition(x, y).setDepth(1));
    tile.on("pointerup", () => {
      this.slide(this.cells.indexOf(number));
      tile.setPosition(...centre(this.cells.indexOf(number))).setDepth(0);
    });
  }

  slide(cell) {
    const gap = this.cells.indexOf(0);
    const adjacent = Phaser.Math.Distance.Between(...centre(cell), ...centre(gap)) === 100;
    if (!adjacent || this.phase !== "playing") return;
    [this.cells[gap], this.cells[cell]] = [this.cells[cell], 0];
    this.moves++;
    this.status.setText(this.phase === "playing" ? `${MOVES - this.moves} moves left` : `You ${this.phase}`);
  }

  get phase() {
    if (this.cells.join("") === "123456780") return "won";
    return this.moves < MOVES ? "playing" : "lost";
  }

  _forensicsView() {
    return { phase: this.phase, cells: this.cells, moves: this.moves };
  }
}
