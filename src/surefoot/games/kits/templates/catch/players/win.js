// Heads for the lowest thing worth having, by a way that nothing harmful crosses.

const PLACES = Array.from({ length: 41 }, (_, i) => 40 + 10 * i);
const MARGIN = 12;
/** How far down things fall in the time that it plans for: less than a wave, or the next would scare it off. */
const LOOK_AHEAD = 190;

/** How far things fall before one hits a player who goes to `place` and stays. */
function safeFor({ player, things, moveSpeed, fallSpeed }, place, margin) {
  const harms = things.filter((thing) => thing.role === "harm");
  for (let fallen = 10; fallen < LOOK_AHEAD; fallen += 10) {
    const reach = (fallen / fallSpeed) * moveSpeed;
    const x = player.x + Math.max(-reach, Math.min(reach, place - player.x));
    const hits = (harm) =>
      Math.abs(harm.x - x) < (harm.width + player.width) / 2 + margin &&
      Math.abs(harm.y + fallen - player.y) < (harm.height + player.height) / 2;
    if (harms.some(hits)) return fallen;
  }
  return LOOK_AHEAD;
}

export default function (state) {
  if (!state) return { key: "Enter" };
  const { player, things, moveSpeed, shooting } = state;
  const wanted = things.find((thing) => thing.role !== "harm" && thing.y < player.y + 30) ?? player;
  // Where no way has a margin, one that only just clears is still better than a hit.
  const merit = (place) => 100 * (safeFor(state, place, MARGIN) + safeFor(state, place, 0)) - Math.abs(place - wanted.x);
  const [best] = [player.x, ...PLACES].map((place) => [place, merit(place)]).reduce((a, b) => (b[1] > a[1] ? b : a));
  // It is asked every two frames, so it cannot stop any closer than one frame's travel.
  const near = Math.abs(best - player.x) <= moveSpeed / 60;
  const keys = near ? [] : [best < player.x ? "ArrowLeft" : "ArrowRight"];
  return { keys: shooting ? [...keys, "Space"] : keys };
}
