/** A board of square cells. (x, y) is its top left corner. */
export class Grid {
  constructor(scene, { x, y, columns, rows, size, color = 0x39404e }, onTap) {
    this.cells = Array.from({ length: columns * rows }, (_, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      const centre = [x + (column + 0.5) * size, y + (row + 0.5) * size];
      const face = scene.add.rectangle(...centre, size - 4, size - 4, color).setInteractive();
      const cell = { column, row, x: centre[0], y: centre[1], face, action: { tap: centre } };
      face.on("pointerdown", () => onTap?.(cell));
      return cell;
    });
  }

  /** Undefined off the board. */
  at(column, row) {
    return this.cells.find((cell) => cell.column === column && cell.row === row);
  }

  /** The cells that share a side with this one. */
  neighbours({ column, row }) {
    return this.cells.filter((cell) => Math.abs(cell.column - column) + Math.abs(cell.row - row) === 1);
  }
}
