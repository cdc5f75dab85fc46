// Swaps two tiles of the same kind, which makes no line, once a second.

let next = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  if (state.busy || frame < next) return null;
  next = frame + 60;
  const { cells, columns, places } = state;
  const upper = Math.max(0, cells.findIndex((kind, cell) => kind === cells[cell + columns]));
  return { drag: [places[upper], places[upper + columns]] };
}
