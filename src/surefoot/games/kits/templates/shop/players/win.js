// Serves first, keeps the machines busy, and upgrades while the goal is far off. Three taps a second at most.

let next = 0;

export default function (state, frame) {
  if (!state || frame < next) return null;
  const { open, serve, make, buy, upgrade } = state.actions;
  const early = state.coins < state.goal / 2 && state.stock >= 3;
  const action = open ?? serve ?? make ?? (state.stock < 3 ? buy : early && upgrade);
  if (action) next = frame + 20;
  return action || null;
}
