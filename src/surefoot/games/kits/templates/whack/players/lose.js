// Lets every mole go, and hits the hazards.

let clearAt = 0;

export default function (state, frame) {
  if (!state) return { key: "Space" };
  if (!state.hazards.length) clearAt = frame;
  return frame - clearAt >= 20 ? { tap: state.hazards[0] } : null;
}
