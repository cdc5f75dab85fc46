// Pieces that go with a given one, each of its own shape and, as far as they last, its own colour.

const FAMILIES = [
  ["gem", "star", "heart", "drop", "coin", "flower", "ball", "key"],
  ["apple", "cake", "cup", "flower", "heart", "star"],
  ["cat", "bird", "fish", "mole", "ghost", "alien", "person"],
  ["ship", "alien", "star", "rock", "bomb", "ball", "car", "flag"],
];
const COLORS = ["red", "blue", "yellow", "green", "purple", "white", "orange", "teal", "pink", "brown"];

/** The first is the piece itself. All carry its name. */
export function variants(piece, count) {
  const family = FAMILIES.find((looks) => looks.includes(piece.look)) ?? [];
  const looks = [...new Set([piece.look, ...family, ...FAMILIES.flat()])];
  const colors = [...new Set([piece.color, ...COLORS])];
  return looks.slice(0, count).map((look, i) => ({ name: piece.name, look, color: colors[i % colors.length] }));
}
