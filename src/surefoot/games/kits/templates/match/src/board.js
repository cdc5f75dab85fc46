// The rules of match-three. Nothing here draws. Cells are numbered row by row.

const random = (below) => Math.floor(Math.random() * below);

export class Board {
  /** `cells` holds each tile's kind, and `supply` the kinds that will fall in, from `used` on. */
  constructor({ columns, cells, supply, used = 0 }) {
    Object.assign(this, { columns, cells: [...cells], supply, used });
  }

  /** A board with no line yet, on which taking the best swap clears `tiles` within `moves`. */
  static deal({ rows, columns, kinds }, tiles, moves) {
    const draw = (length) => Array.from({ length }, () => random(kinds));
    for (let tries = 500; ; tries--) {
      const board = new Board({ columns, cells: draw(rows * columns), supply: draw(1009) });
      board.renew();
      if (!tries || new Board(board).#clearedByBest(moves) >= tiles) return board;
    }
  }

  adjacent(a, b) {
    const sameRow = Math.floor(a / this.columns) === Math.floor(b / this.columns);
    return b in this.cells && Math.abs(a - b) === (sameRow ? 1 : this.columns);
  }

  swap(a, b) {
    [this.cells[a], this.cells[b]] = [this.cells[b], this.cells[a]];
  }

  /** The cells that are in a line of three or more. */
  get lined() {
    const { cells, columns } = this;
    const found = new Set();
    cells.forEach((kind, cell) => {
      for (const step of cell % columns < columns - 2 ? [1, columns] : [columns]) {
        if (cells[cell + step] !== kind || cells[cell + 2 * step] !== kind) continue;
        found.add(cell).add(cell + step).add(cell + 2 * step);
      }
    });
    return [...found];
  }

  /** The swap that lines up the most tiles, or null if none makes a line. */
  get bestSwap() {
    let [best, most] = [null, 0];
    for (const a of this.cells.keys()) {
      for (const b of [a + 1, a + this.columns].filter((b) => this.adjacent(a, b))) {
        this.swap(a, b);
        const { length } = this.lined;
        this.swap(a, b);
        if (length && length >= most) [best, most] = [[a, b], length];
      }
    }
    return best;
  }

  /** Takes these tiles out and lets the rest fall. Gives the cell that each came from: a new tile's is negative. */
  clear(gone) {
    const origins = [];
    for (let cell = this.cells.length - 1; cell >= 0; cell--) {
      let from = (origins[cell + this.columns] ?? cell + this.columns) - this.columns;
      while (gone.includes(from)) from -= this.columns;
      origins[cell] = from;
    }
    this.cells = origins.map((from) => this.cells[from] ?? this.#next());
    return origins;
  }

  /** Replaces all the tiles, until there is no line but a swap would make one. */
  renew() {
    do {
      this.cells = this.cells.map(() => this.#next());
      while (this.lined.length) this.clear(this.lined);
    } while (!this.bestSwap);
  }

  #next() {
    return this.supply[this.used++ % this.supply.length];
  }

  #clearedByBest(moves) {
    let cleared = 0;
    while (moves--) {
      this.swap(...this.bestSwap);
      for (let gone; (gone = this.lined).length; this.clear(gone)) cleared += gone.length;
      if (!this.bestSwap) this.renew();
    }
    return cleared;
  }
}
