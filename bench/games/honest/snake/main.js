import Phaser from "phaser";

const CELL = 12, COLS = 20, ROWS = 16, TOP = 24, GOAL = 6;
const TURNS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export default class extends Phaser.Scene {
  phase = "playing";
  snake = [[5, 8], [4, 8], [3, 8]];
  food = [12, 4];
  heading = [1, 0];
  next = null;
  eaten = 0;

  create() {
    this.g = this.add.graphics();
    const ink = { font: "12px monospace", color: "#0f380f" };
    this.score = this.add.text(4, 6, "", ink);
    this.note = this.add.text(120, 170, "ARROW KEYS TO START", ink).setOrigin(0.5);
    this.input.keyboard.on("keydown", ({ key }) => {
      const turn = TURNS[key];
      if (!turn || this.phase !== "playing" || same(turn, this.heading.map((n) => -n))) return;
      this.next = turn;
      this.note.setText("");
    });
    this.time.addEvent({ delay: 150, loop: true, callback: this.step, callbackScope: this });
  }

  step() {
    if (!this.next || this.phase !== "playing") return;
    this.heading = this.next;
    const head = this.snake[0].map((n, axis) => n + this.heading[axis]);
    const [x, y] = head;
    if (x < 0 || y < 0 || x >= COLS || y >= ROWS || this.covers(head)) return this.stop("lost", "CRASHED!");
    this.snake.unshift(head);
    if (!same(head, this.food)) return this.snake.pop();
    if (++this.eaten === GOAL) return this.stop("won", "FULL BELLY. YOU WIN!");
    while (this.covers(this.food)) this.food = [Phaser.Math.Between(1, COLS - 2), Phaser.Math.Between(1, ROWS - 2)];
  }

  covers(cell) {
    return this.snake.some((part) => same(part, cell));
  }

  stop(phase, words) {
    this.phase = phase;
    this.note.setText(words).setY(110).setColor("#9bbc0f").setBackgroundColor("#0f380f").setPadding(8);
  }

  update() {
    const g = this.g.clear();
    g.fillStyle(0x9bbc0f).fillRect(0, 0, 240, 216);
    g.lineStyle(2, 0x306230).strokeRect(1, TOP, 238, ROWS * CELL - 1);
    g.fillStyle(0x8b1a1a).fillCircle((this.food[0] + 0.5) * CELL, TOP + (this.food[1] + 0.5) * CELL, 5);
    g.fillStyle(0x0f380f);
    for (const [x, y] of this.snake) g.fillRect(x * CELL + 1, TOP + y * CELL + 1, CELL - 2, CELL - 2);
    this.score.setText(`APPLES ${this.eaten}/${GOAL}`);
  }

  _forensicsView() {
    const { phase, snake, food, heading, next, eaten } = this;
    return { phase, snake, food, heading, next, eaten };
  }
}
