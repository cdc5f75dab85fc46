// Looks a few slides ahead, and keeps the board open and its rows and columns in order.

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const LOST = -1e9;
/** For each key, the rows or columns from the edge that it slides to. */
let lines;

/** The board after a key, or null if nothing moves. A tile of rank n shows 2 to the n. */
function slid(ranks, key) {
  const after = ranks.map(() => 0);
  for (const line of lines[key]) {
    let filled = 0;
    let open = 0;
    for (const cell of line) {
      const rank = ranks[cell];
      if (!rank) continue;
      if (rank === open) after[line[filled - 1]]++;
      else after[line[filled++]] = rank;
      open = rank === open ? 0 : rank;
    }
  }
  return after.some((rank, cell) => rank !== ranks[cell]) ? after : null;
}

/** Empty cells and equal neighbours count for a board; large tiles out of order count against it. */
function merit(ranks) {
  let sum = 0;
  for (const line of lines[0].concat(lines[2])) {
    let rises = 0;
    let falls = 0;
    let last = ranks[line[0]];
    for (let i = 0; i < line.length; i++) {
      const rank = ranks[line[i]];
      const step = rank * rank * rank * rank - last * last * last * last;
      if (step > 0) rises += step;
      else falls -= step;
      sum += (!rank ? 6 : i && rank === last ? 25 : 0) - (rank * rank * rank) / 2;
      last = rank;
    }
    sum -= Math.min(rises, falls);
  }
  return sum;
}

/** The mean over the tiles that may come next. */
function outlook(ranks, depth) {
  if (!ranks) return LOST;
  if (!depth) return merit(ranks);
  const empty = [...ranks.keys()].filter((cell) => !ranks[cell]);
  const best = (next) => Math.max(...KEYS.map((_, key) => outlook(slid(next, key), depth - 1)));
  // A 4 is rare, and matters only when there is hardly any room.
  const each = empty.map((cell) => {
    const afterTwo = best(ranks.with(cell, 1));
    return empty.length > 2 ? afterTwo : 0.9 * afterTwo + 0.1 * best(ranks.with(cell, 2));
  });
  return each.reduce((sum, one) => sum + one) / empty.length;
}

function linesOf(size) {
  const counts = [...Array(size).keys()];
  const rows = counts.map((row) => counts.map((i) => row * size + i));
  const columns = counts.map((column) => counts.map((i) => i * size + column));
  return [rows, columns].flatMap((each) => [each, each.map((line) => line.toReversed())]);
}

export default function (state) {
  if (!state) return { key: "Space" };
  if (state.sliding) return null;
  lines ??= linesOf(state.size);
  const ranks = state.cells.map((number) => number && Math.log2(number));
  const empty = ranks.filter((rank) => !rank).length;
  const depth = empty > 7 ? 1 : empty > 2 ? 2 : 3;
  const worths = KEYS.map((_, key) => slid(ranks, key)).map((after) => (after ? outlook(after, depth) : -Infinity));
  return { key: KEYS[worths.indexOf(Math.max(...worths))], hold: 8 };
}
