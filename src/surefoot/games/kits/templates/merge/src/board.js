// The rules of sliding and merging. Nothing here draws. Cells are numbered row by row.

export class Board {
  constructor(size) {
    this.size = size;
    /** Each tile's number, or 0. */
    this.cells = Array(size * size).fill(0);
  }

  get largest() {
    return Math.max(...this.cells);
  }

  get stuck() {
    return !this.cells.includes(0) && !this.plan(1, 0).length && !this.plan(0, 1).length;
  }

  /** Puts a small tile in an empty cell, and says which. */
  add() {
    const empty = [...this.cells.keys()].filter((cell) => !this.cells[cell]);
    const cell = empty[Math.floor(Math.random() * empty.length)];
    this.cells[cell] = Math.random() < 0.9 ? 2 : 4;
    return cell;
  }

  /** Where the tiles would go in a slide, the foremost first. */
  plan(dx, dy) {
    const steps = [];
    for (const line of this.#lines(dx, dy)) {
      let [filled, open] = [0, 0];
      for (const from of line.filter((cell) => this.cells[cell])) {
        const merges = this.cells[from] === open;
        const to = line[merges ? filled - 1 : filled++];
        open = merges ? 0 : this.cells[from];
        if (to !== from) steps.push({ from, to, merges });
      }
    }
    return steps;
  }

  slide(dx, dy) {
    const steps = this.plan(dx, dy);
    for (const { from, to } of steps) {
      this.cells[to] += this.cells[from];
      this.cells[from] = 0;
    }
    return steps;
  }

  /** The rows or columns, each from the edge that the tiles slide to. */
  #lines(dx, dy) {
    const counts = [...Array(this.size).keys()];
    const order = dx + dy > 0 ? [...counts].reverse() : counts;
    return counts.map((line) => order.map((i) => (dx ? line * this.size + i : i * this.size + line)));
  }
}
