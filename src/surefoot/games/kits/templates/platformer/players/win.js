// Goes for each item and enemy from left to right, and then the goal. It jumps at whatever is in the way.

let heading = 0;
let jumping = false;

export default function (state) {
  if (!state) return { key: "Enter" };
  const { hero, goal, items, enemies, pits, blocks } = state;
  const target = [...items, ...enemies, goal].reduce((a, b) => (b.x < a.x ? b : a));
  const [away, above] = [target.x - hero.x, hero.y - target.y];
  const over = ({ left, right }) => hero.x > left - 20 && hero.x < right + 20;
  // Over a pit it keeps going, and from a ledge above its target it walks off.
  const carryOn = (!hero.standing && pits.some(over)) || (above < -60 && Math.abs(away) < 110 && !enemies.includes(target));
  if (!carryOn) heading = Math.abs(away) > 14 ? Math.sign(away) : 0;
  else heading ||= 1;

  const gapTo = ({ left, right }) => (heading > 0 ? left - hero.x : hero.x - right);
  const justAhead = (obstacle, distance) => heading !== 0 && gapTo(obstacle) > -16 && gapTo(obstacle) < distance;
  const mustJump =
    pits.some((pit) => justAhead(pit, 16)) ||
    blocks.some((block) => block.top < hero.y + 20 && justAhead(block, 50)) ||
    (enemies.includes(target) ? Math.abs(away) < 130 : above > 50 && Math.abs(away) < (above > 150 ? 230 : 90) && !pits.some((pit) => justAhead(pit, 100)));
  // The key must come up between jumps.
  jumping = hero.standing ? mustJump && !jumping : jumping;
  const keys = heading ? [heading < 0 ? "ArrowLeft" : "ArrowRight"] : [];
  return { keys: jumping ? [...keys, "Space"] : keys };
}
