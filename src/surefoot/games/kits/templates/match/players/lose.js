// Swaps two tiles of the same kind, which makes no line, until the moves are used up.

let next = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  if (!state.movesLeft || state.busy || frame < next) return null;
  next = frame + 12;
  const { cells, columns, places, selected } = state;
  const upper = Math.max(0, cells.findIndex((kind, cell) => kind === cells[cell + columns]));
  return { tap: places[selected === upper ? upper + columns : upper] };
}
