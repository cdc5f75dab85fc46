// The pictures of pieces. Each is drawn in a square of 100, in any colour.

import { COLORS, INK, box, darker, lighter, oval, paint } from "./canvas.js";

const SHINE = "#ffffffa0";
const SKIN = "#f9d2ac";
const GLASS = "#bfeaff";

function eyes(pen, xs, y, size = 6) {
  for (const x of xs) pen.fill(oval(x, y, size, size * 1.15), INK).fill(oval(x - size / 3, y - size / 2.5, size / 2.6), "#fff");
}

const LOOKS = {
  ball: (pen, c) => pen.solid(oval(50, 50, 46), c).fill(oval(36, 30, 15, 11), SHINE),
  brick: (pen, c, width) =>
    pen.solid(box(4, 4, width - 8, 92, 14), c).fill(box(16, 14, width - 32, 16, 8), "#ffffff60"),
  paddle: (pen, c, width) =>
    pen.solid(box(4, 4, width - 8, 92, 46), c).fill(box(32, 18, width - 64, 18, 9), SHINE),
  star: (pen, c) =>
    pen.solid("M50 5L64 34L96 39L73 62L79 94L50 79L21 94L27 62L4 39L36 34Z", c).line("M50 22L42 41L25 44", SHINE, 5),
  heart: (pen, c) =>
    pen.solid("M50 93C-22 46 8 -14 50 24C92 -14 122 46 50 93Z", c).line("M18 36Q19 23 31 22", SHINE, 7),
  coin(pen, c) {
    pen.solid(oval(50, 50, 46), c).line(oval(50, 50, 33), darker(c, 0.25), 5);
    pen.fill("M50 29L66 50L50 71L34 50Z", darker(c, 0.25)).line("M15 38Q21 21 38 14", SHINE, 5);
  },
  gem(pen, c) {
    pen.solid("M25 10H75L96 39L50 94L4 39Z", c).fill("M50 10L69 39H31Z", lighter(c, 0.7));
    pen.fill("M69 39H96L50 94Z", darker(c, 0.3)).line("M5 39H95M25 10L31 39L50 92L69 39L75 10", SHINE, 2);
  },
  apple(pen, c) {
    pen.line("M50 30Q49 14 42 6", "#6b4226", 7).solid("M50 28C-8 0 -6 104 50 92C106 104 108 0 50 28Z", c);
    pen.solid("M53 19Q58 1 78 6Q73 23 53 19Z", COLORS.green).line("M21 52Q22 39 32 36", SHINE, 7);
  },
  cake(pen, c) {
    pen.solid("M17 56H83L73 95H27Z", "#e0a868").line("M36 64L39 90M50 64V90M64 64L61 90", "#a8703a", 3);
    pen.solid("M17 62C-2 58 8 36 22 37C20 12 80 12 78 37C92 36 102 58 83 62Q66 70 50 63Q34 70 17 62Z", c);
    pen.line("M26 41Q50 50 74 41", SHINE).solid(oval(50, 14, 9), COLORS.red);
  },
  cup(pen, c) {
    pen.line("M54 30L59 5H72", COLORS.red, 7).solid("M21 30H79L71 95H29Z", c).solid(box(15, 23, 70, 11, 5), COLORS.white);
    for (const [x, y] of [[39, 85], [51, 86], [62, 84], [45, 75], [57, 74]]) pen.fill(oval(x, y, 4.5), darker(c, 0.8));
    pen.line("M31 44L33 66", SHINE, 5);
  },
  flower(pen, c) {
    const petals = [[50, 24], [76, 43], [66, 75], [34, 75], [24, 43]];
    for (const [x, y] of petals) pen.solid(oval(x, y, 20), c);
    pen.solid(oval(50, 52, 15), c === COLORS.yellow ? COLORS.brown : COLORS.yellow);
  },
  drop: (pen, c) => pen.solid("M50 4C62 26 84 42 84 63A34 33 0 0 1 16 63C16 42 38 26 50 4Z", c).line("M29 62Q29 76 41 81", SHINE, 6),
  rock(pen, c) {
    pen.solid("M30 9L66 5L92 31L95 66L70 93L29 94L5 66L9 32Z", c).fill("M30 9L66 5L54 24L26 36L9 32Z", "#ffffff50");
    pen.fill(oval(66, 48, 12, 10) + oval(34, 66, 9, 8) + oval(62, 77, 5), darker(c, 0.35));
  },
  bomb(pen, c) {
    pen.line("M62 26Q70 8 83 16", "#e8d3a2", 5).solid("M50 22L71 32L64 45L43 35Z", COLORS.gray);
    pen.solid(oval(44, 61, 35), darker(c, 0.5)).line("M22 56Q25 43 37 39", SHINE, 6);
    pen.fill("M86 1L90 11L100 15L90 20L86 30L81 20L71 15L81 11Z", COLORS.orange).fill(oval(86, 15, 5), "#fff3a0");
  },
  ship(pen, c) {
    pen.fade("M38 78Q50 122 62 78Z", ["#fff3a0", COLORS.orange], 78).solid("M50 30L95 68V86L50 72L5 86V68Z", darker(c, 0.15));
    pen.solid("M50 4Q74 30 65 80H35Q26 30 50 4Z", lighter(c, 0.3)).solid(oval(50, 40, 7, 12), GLASS);
  },
  car(pen, c) {
    pen.fill(box(13, 16, 74, 20, 6) + box(13, 64, 74, 22, 6), INK).solid(box(22, 4, 56, 92, 19), c);
    pen.fill("M28 32Q50 22 72 32L67 47H33ZM33 72H67L70 83Q50 89 30 83Z", GLASS).fill(oval(34, 13, 6, 4) + oval(66, 13, 6, 4), "#fff8c8");
  },
  basket(pen, c) {
    pen.line("M20 36C20 -2 80 -2 80 36", darker(c), 7).solid("M9 40H91L81 88Q80 95 72 95H28Q20 95 19 88Z", c);
    pen.line("M15 62H85M19 79H81M31 46L35 92M50 46V92M69 46L65 92", darker(c, 0.35), 3).solid(box(4, 32, 92, 14, 7), lighter(c, 0.2));
  },
  key(pen, c) {
    pen.solid("M44 43H95V74H84V58H77V70H66V58H44Z", c).solid(oval(27, 50, 23), c).fill(oval(24, 50, 9), darker(c, 0.65));
  },
  door(pen, c) {
    pen.solid("M12 96V42A38 38 0 0 1 88 42V96Z", COLORS.gray).solid("M23 96V43A27 27 0 0 1 77 43V96Z", c);
    pen.line("M41 21V94M59 21V94", darker(c), 2).solid(oval(67, 62, 4), COLORS.yellow);
  },
  flag(pen, c) {
    pen.solid("M26 12Q44 2 58 13T92 14V52Q74 62 58 51T26 51Z", c).solid(box(19, 8, 6, 86, 3), COLORS.white);
    pen.solid(box(8, 89, 28, 8, 4), COLORS.gray).solid(oval(22, 9, 5), COLORS.yellow);
  },
  person(pen, c) {
    pen.solid(box(32, 78, 14, 18, 5) + box(54, 78, 14, 18, 5), "#4a5580").solid(oval(23, 70, 7) + oval(77, 70, 7), SKIN);
    pen.solid(box(28, 52, 44, 31, 11), c).solid(oval(50, 33, 26, 25), SKIN).solid("M24 26C24 -3 76 -3 76 22H88V27Z", c);
    eyes(pen.line("M47 48Q54 53 61 48", "#a8503c", 3), [44, 63], 38, 4);
  },
  alien(pen, c) {
    pen.line("M36 30L26 10M64 30L74 10", darker(c), 5).solid(oval(25, 10, 6) + oval(75, 10, 6), c);
    pen.solid("M6 62C6 10 94 10 94 62V92L76 80L63 94L50 80L37 94L24 80L6 92Z", c).fill(oval(33, 52, 13) + oval(67, 52, 13), "#fff");
    eyes(pen.line("M42 71H58", INK), [35, 65], 54);
  },
  ghost(pen, c) {
    pen.solid("M12 46C12 -9 88 -9 88 46V94Q75 74 63 90Q50 102 37 90Q25 74 12 94Z", c).fill(oval(50, 65, 7, 9), INK);
    eyes(pen, [35, 65], 42, 8);
  },
  cat(pen, c) {
    pen.solid("M12 44L12 7L38 24Q50 21 62 24L88 7V44C108 112 -8 112 12 44Z", c).fill("M19 19L31 28L19 36ZM81 19L69 28L81 36Z", "#f7a8b8");
    pen.fill("M44 64H56L50 71Z", "#e0607e").line("M39 76Q46 81 50 72Q54 81 61 76M3 64L24 68M4 78L24 74M97 64L76 68M96 78L76 74", darker(c, 0.7), 2.5);
    eyes(pen, [32, 68], 54, 7);
  },
  bird(pen, c) {
    pen.line("M42 84V96H49M57 84V96H64", COLORS.orange).solid("M22 44L4 32L8 64L24 68Z", darker(c, 0.15)).solid("M78 38L97 48L78 57Z", COLORS.orange);
    pen.solid(oval(49, 49, 35, 38), c).fill(oval(58, 68, 18, 15), lighter(c, 0.6)).solid("M24 50Q54 44 47 64Q34 78 24 50Z", darker(c, 0.15));
    eyes(pen, [66], 36);
  },
  fish(pen, c) {
    pen.solid("M30 50L5 24Q13 50 5 76ZM40 28Q50 6 70 24ZM44 72Q52 92 66 76Z", darker(c, 0.15)).solid(oval(59, 50, 37, 28), c);
    eyes(pen.line("M58 30Q48 50 58 70M43 35Q35 50 43 65", SHINE, 5).line("M83 61Q88 62 92 58", INK, 3), [77], 44);
  },
  mole(pen, c) {
    pen.solid("M13 95V48C13 -9 87 -9 87 48V95Z", c).fill(oval(50, 61, 22, 17), lighter(c, 0.6)).fill(box(43, 64, 14, 13, 3), "#fff");
    pen.line("M38 63Q50 67 62 63M50 66V76", darker(c, 0.6), 2).solid(oval(50, 52, 8, 5), COLORS.pink).solid(oval(20, 88, 14, 8) + oval(80, 88, 14, 8), SKIN);
    eyes(pen, [34, 66], 36, 5);
  },
  snake(pen, c) {
    pen.line("M80 50H90L97 43M90 50L97 57", COLORS.red).solid("M6 50C6 -2 82 12 82 50C82 88 6 102 6 50Z", c);
    eyes(pen.fill(oval(46, 31, 14) + oval(46, 69, 14), "#fff").fill(oval(72, 43, 2.5) + oval(72, 57, 2.5), INK), [50], 31, 7);
    eyes(pen, [50], 69, 7);
  },
  dino(pen, c) {
    pen.solid("M48 14L36 18L46 28L32 34L42 43L26 46L34 58Z", COLORS.orange);
    pen.solid("M4 48Q16 62 30 54Q46 46 46 20Q46 5 62 5H82Q96 5 96 22Q96 38 72 38Q78 66 64 78V88H71V96H53V83H44V88H49V96H33V79Q8 72 4 48Z", c);
    eyes(pen.line("M78 29H94M64 53H81V59", darker(c, 0.65)), [64], 18, 5);
  },
  cactus(pen, c) {
    pen.solid("M50 72H30Q12 72 12 54V38A8 8 0 0 1 28 38V56H50V44H72V26A8 8 0 0 1 88 26V42Q88 60 70 60H50Z", c);
    pen.solid("M37 96V17A13 13 0 0 1 63 17V96Z", c).line("M46 18V88M55 26V80", darker(c), 2);
  },
};

/** These are drawn to any width. The others are stretched. */
export const BARS = ["brick", "paddle"];

/** The key of a piece's picture. A piece is `{ name, look, color }`; its colour may be "#rrggbb". */
export function texture(scene, { look, color }, width, height = width) {
  return paint(scene, `${look} ${color} ${width}x${height}`, width, height, (pen) => {
    const across = BARS.includes(look) ? Math.max(100, (100 * width) / height) : 100;
    pen.context.scale(width / across, height / 100);
    LOOKS[look](pen, COLORS[color] ?? color, across);
  });
}

/** An image that carries the piece's name, by which a check finds it. */
export function addPiece(scene, piece, x, y, width, height = width) {
  return scene.add.image(x, y, texture(scene, piece, width, height)).setName(piece.name);
}
