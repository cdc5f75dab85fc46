// Flaps as it sinks below the middle of the next gap, or jumps so as to be highest over the next obstacle.

export default function (state) {
  if (!state || state.waiting) return { key: "Space" };
  const { flapping, y, floor, fall, gapY, comesIn } = state;
  const isDue = flapping ? fall > -60 && y + 0.04 * fall > gapY + 36 : y === floor && comesIn !== null && comesIn < 0.42;
  return isDue ? { key: "Space" } : null;
}
