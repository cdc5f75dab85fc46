// Hits each mole a third of a second after it comes up, the oldest first.

const REACTION = 20;
let since = new Map();

export default function (state, frame) {
  if (!state) return { key: "Space" };
  since = new Map(state.moles.map((place) => [`${place}`, since.get(`${place}`) ?? frame]));
  const due = state.moles.filter((place) => frame - since.get(`${place}`) >= REACTION);
  const [oldest] = due.sort((a, b) => since.get(`${a}`) - since.get(`${b}`));
  return oldest ? { tap: oldest } : null;
}
