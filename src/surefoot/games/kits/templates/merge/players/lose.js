// Fills the board, by the slides that merge least. Against a clock, it stops short of that and waits.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The board after a slide, and the sum of the tiles that it made. */
function slide(cells, size, [dx, dy]) {
  const after = cells.map(() => 0);
  let made = 0;
  for (let line = 0; line < size; line++) {
    const order = Array.from({ length: size }, (_, i) => (dx ? line * size + i : i * size + line));
    if (dx + dy > 0) order.reverse();
    const numbers = order.map((cell) => cells[cell]).filter(Boolean);
    for (let i = 0; i < numbers.length; i++) {
      if (numbers[i] === numbers[i + 1]) made += numbers[i] += numbers.splice(i + 1, 1)[0];
      after[order[i]] = numbers[i];
    }
  }
  return { after, made };
}

/** How much merges in this slide and, on average, in the next few. */
function cost(cells, size, way, depth) {
  const { after, made } = slide(cells, size, way);
  if (`${after}` === `${cells}`) return Infinity;
  const next = depth ? Object.values(WAYS).map((way) => cost(after, size, way, depth - 1)) : [];
  const possible = next.filter(Number.isFinite);
  return made + (possible.length && possible.reduce((sum, one) => sum + one) / possible.length);
}

export default function (state) {
  if (!state) return { key: "Space" };
  if (state.sliding || (state.timed && state.cells.filter((number) => !number).length <= 2)) return null;
  const costs = Object.values(WAYS).map((way) => cost(state.cells, state.size, way, 2));
  return { key: Object.keys(WAYS)[costs.indexOf(Math.min(...costs))], hold: 8 };
}
