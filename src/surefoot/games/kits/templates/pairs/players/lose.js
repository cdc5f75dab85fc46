// Turns the first two cards, which never match, again and again.

let next = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  const cell = state.cards.slice(0, 2).indexOf("down");
  if (cell < 0 || frame < next) return null;
  next = frame + 20;
  return { tap: state.places[cell] };
}
