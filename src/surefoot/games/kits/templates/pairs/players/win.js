// Remembers each card that it has seen, and turns a new one only when it knows no pair.

const seen = new Map();
let next = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  const { cards, places } = state;
  const up = [...cards.keys()].filter((cell) => typeof cards[cell] === "number");
  const down = [...cards.keys()].filter((cell) => cards[cell] === "down");
  for (const cell of up) seen.set(cell, cards[cell]);
  if (up.length > 1 || frame < next) return null;

  const twinOf = (cell) => down.find((other) => other !== cell && seen.has(other) && seen.get(other) === seen.get(cell));
  const known = up.length ? twinOf(up[0]) : down.find((cell) => twinOf(cell) !== undefined);
  next = frame + 18;
  return { tap: places[known ?? down.find((cell) => !seen.has(cell))] };
}
