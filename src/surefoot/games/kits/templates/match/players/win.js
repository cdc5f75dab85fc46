// Taps the two tiles whose swap lines up the most, each after a moment's thought.

let next = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  if (state.busy) next = frame + 12;
  if (frame < next) return null;
  next = frame + 12;
  const [first, second] = state.hint;
  return { tap: state.places[state.selected === first ? second : first] };
}
