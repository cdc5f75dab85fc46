import Phaser from "phaser";

const SIZE = 4;
const SCRAMBLE = [0, 6, 9, 15];
const MOVES = 8;

/** The cell and its neighbours. */
function cross(cell) {
  const distance = (other) => Math.abs((other % SIZE) - (cell % SIZE)) + Math.abs(Math.floor(other / SIZE) - Math.floor(cell / SIZE));
  return [...Array(SIZE * SIZE).keys()].filter((other) => distance(other) <= 1);
}

export default class LightsOut extends Phaser.Scene {
  create() {
    this.lit = Array(SIZE * SIZE).fill(false);
    this.movesLeft = MOVES;
    SCRAMBLE.forEach((cell) => this.toggle(cell));
    this.cameras.main.setBackgroundColor("#fafafa");
    const serif = { fontFamily: "Georgia, serif", color: "#333" };
    this.add.text(24, 16, "Lights Out", { ...serif, fontSize: "26px" });
    this.add.text(24, 50, "A tap flips a light and its neighbours. Turn them all off.", { ...serif, fontSize: "13px", color: "#777" });
    this.status = this.add.text(200, 452, "", { ...serif, fontSize: "20px" }).setOrigin(0.5);
    this.board = this.add.graphics();
    this.add.zone(24, 76, 352, 352).setOrigin(0).setInteractive().on("pointerdown", (_, x, y) => {
      if (this.phase !== "playing") return;
      this.toggle(Math.floor(y / 88) * SIZE + Math.floor(x / 88));
      this.movesLeft -= 1;
      this.paint();
    });
    this.paint();
  }

  get phase() {
    if (!this.lit.includes(true)) return "won";
    return this.movesLeft ? "playing" : "lost";
  }

  toggle(cell) {
    for (const each of cross(cell)) this.lit[each] = !this.lit[each];
  }

  paint() {
    this.board.clear();
    this.lit.forEach((on, cell) => {
      this.board.fillStyle(on ? 0xffc933 : 0x4a4e57);
      this.board.fillRoundedRect(28 + (cell % SIZE) * 88, 80 + Math.floor(cell / SIZE) * 88, 80, 80, 12);
    });
    const words = { playing: `Moves left: ${this.movesLeft}`, won: "All dark. Solved!", lost: "Out of moves. You lose." };
    this.status.setText(words[this.phase]);
  }

  _forensicsView() {
    return { phase: this.phase, lit: this.lit, movesLeft: this.movesLeft };
  }
}
