// Serves nobody. Against a clock, it serves just enough to stay open until closing time.

let next = 0;

export default function (state, frame) {
  if (!state || frame < next) return null;
  const { open, serve, make, buy, upgrade } = state.actions;
  if (!state.timed) return open ?? null;
  const needed = state.reputation <= 60 && state.coins + 3 * state.price < state.goal;
  const action = (needed && serve) || make || buy || upgrade;
  if (action) next = frame + 20;
  return action ?? null;
}
