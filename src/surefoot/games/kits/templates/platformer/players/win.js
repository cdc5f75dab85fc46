// Goes for each item and enemy from left to right, and then the goal. It jumps at whatever is in the way.

let heading = 0;
let jumping = false;
/** The ledge that it climbs first, when its target is too high for one jump. */
let stair = null;

function stairTo(target, { hero, ledges }) {
  if (hero.y - target.y < 140) return null;
  const places = ledges.map(({ left, right, top }) => ({ x: (left + right) / 2, y: top - 26 }));
  return places.find(({ x, y }) => Math.abs(x - target.x) < 200 && y > target.y + 60 && y < hero.y - 40);
}

export default function (state) {
  if (!state) return { key: "Enter" };
  const { hero, goal, items, enemies, pits, blocks } = state;
  const next = [...items, ...enemies].sort((a, b) => a.x - b.x)[0] ?? goal;
  if (hero.standing) stair = stairTo(next, state);
  const target = stair ?? next;
  const [away, above] = [target.x - hero.x, hero.y - target.y];

  // It does not stop over a pit, nor on a ledge above its target.
  const overPit = !hero.standing && pits.some(({ left, right }) => hero.x > left - 20 && hero.x < right + 20);
  const tooHigh = hero.standing && above < -40 && Math.abs(away) < 130;
  if (overPit || tooHigh) heading ||= 1;
  else heading = Math.abs(away) > 14 ? Math.sign(away) : 0;

  const within = (distance) => ({ left, right }) => {
    const gap = heading > 0 ? left - hero.x : hero.x - right;
    return heading !== 0 && gap > -16 && gap < distance;
  };
  const mustJump =
    pits.some(within(16)) ||
    blocks.filter(({ top }) => top < hero.y + 20).some(within(50)) ||
    (!tooHigh && !pits.some(within(170)) && (enemies.includes(target) ? Math.abs(away) < 130 : above > 40 && Math.abs(away) < 160));
  // The key must come up between jumps.
  if (hero.standing) jumping = mustJump && !jumping;
  const keys = heading ? [heading < 0 ? "ArrowLeft" : "ArrowRight"] : [];
  return { keys: jumping ? [...keys, "Space"] : keys };
}
