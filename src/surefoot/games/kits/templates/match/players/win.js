// Makes the swap that lines up the most tiles, after a moment's thought.

let stillSince = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  if (state.busy) stillSince = frame;
  if (frame - stillSince < 12) return null;
  return { drag: state.hint.map((cell) => state.places[cell]) };
}
