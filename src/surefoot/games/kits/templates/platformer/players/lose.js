// Shows both ways to lose a life: it walks into the first enemy once, and otherwise into the first pit.

let livesAtStart;

export default function (state) {
  if (!state) return { key: "Enter" };
  const { hero, lives, enemies, pits: [pit] } = state;
  livesAtStart ??= lives;
  if (!enemies.length || lives !== Math.min(2, livesAtStart)) return { keys: [hero.x < (pit.left + pit.right) / 2 ? "ArrowRight" : "ArrowLeft"] };
  const atEdge = hero.standing && Math.abs(hero.x - pit.left) < 16;
  return { keys: atEdge ? ["ArrowRight", "Space"] : ["ArrowRight"] };
}
