// Flies below every gap, or runs without jumping.

export default function (state) {
  if (!state || state.waiting) return { key: "Space" };
  return state.flapping && state.fall > 0 && state.y > state.floor - 50 ? { key: "Space" } : null;
}
