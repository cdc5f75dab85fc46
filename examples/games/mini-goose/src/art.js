// Placeholder art, drawn once into textures.

export const INK = 0x3a2118;
export const CREAM = 0xfff4dc;
export const GOLD = 0xf5b93a;
export const RED = 0xc63d2f;
export const GREEN = 0x58a55c;

const SKIN = 0xf6cfa4;

function face(g, x, y, size, hair) {
  g.fillStyle(hair).fillCircle(x, y - size * 0.15, size * 1.05);
  g.fillStyle(SKIN).fillEllipse(x, y + size * 0.15, size * 1.85, size * 1.65);
  for (const side of [-1, 1]) {
    g.fillStyle(INK).fillCircle(x + side * size * 0.36, y + size * 0.05, size * 0.1);
    g.fillStyle(0xf0998a).fillCircle(x + side * size * 0.6, y + size * 0.38, size * 0.15);
  }
  g.fillStyle(RED).slice(x, y + size * 0.42, size * 0.22, 0, Math.PI).fillPath();
}

const bird = (skin, shine) => (g) => {
  g.fillStyle(CREAM).fillRoundedRect(60, 8, 22, 7, 3).fillCircle(82, 8, 5).fillCircle(82, 15, 5);
  g.fillStyle(skin).fillEllipse(40, 36, 76, 46).fillEllipse(58, 18, 30, 22);
  g.fillStyle(shine).fillEllipse(30, 25, 30, 9);
  g.lineStyle(3, INK, 0.25).beginPath().arc(42, 32, 16, 0.3, 2.6).strokePath();
};

const PICTURES = {
  room: [480, 800, (g) => {
    g.fillStyle(0xf7e2b8).fillRect(0, 0, 480, 400);
    for (let x = 0; x < 480; x += 120) g.fillStyle(0xeed29c).fillRoundedRect(x + 10, 160, 100, 230, 14);
    for (let x = 0; x < 12; x++) {
      g.fillStyle(x % 2 ? CREAM : RED).fillRect(x * 40, 96, 40, 26).fillCircle(x * 40 + 20, 122, 20);
    }
    g.fillStyle(0x4b302a).fillRect(0, 400, 480, 400).fillStyle(0x553831);
    for (let y = 0; y < 7; y++) {
      for (let x = 0; x < 9; x++) g.fillRoundedRect(x * 62 - (y % 2) * 31, 414 + y * 26, 58, 22, 4);
    }
    g.fillStyle(INK).fillRect(0, 0, 480, 100).fillRect(0, 594, 480, 206);
  }],
  counter: [480, 50, (g) => {
    g.fillStyle(0x8a4f2b).fillRect(0, 0, 480, 50).fillStyle(0xc98a4b).fillRect(0, 0, 480, 20);
    for (let x = 60; x < 480; x += 120) g.fillStyle(0xffffff).fillEllipse(x, 10, 62, 13);
  }],
  oven: [136, 150, (g) => {
    g.fillStyle(0xb5593c).fillRoundedRect(0, 0, 136, 150, { tl: 62, tr: 62, bl: 8, br: 8 });
    g.fillStyle(0x22120e).fillRoundedRect(14, 16, 108, 104, { tl: 52, tr: 52, bl: 6, br: 6 });
  }],
  fire: [96, 30, (g) => {
    for (let x = 0; x < 80; x += 19) {
      g.fillStyle(0xf0642b).fillTriangle(x, 30, x + 10, x % 2 ? 0 : 8, x + 20, 30);
      g.fillStyle(GOLD).fillTriangle(x + 5, 30, x + 10, 16, x + 15, 30);
    }
  }],
  raw: [90, 60, bird(0xf4c9b8, 0xffe8dd)],
  roast: [90, 60, bird(0xc9701f, 0xf2ac4b)],
  goose: [52, 52, (g) => {
    g.fillStyle(0xf08a24).fillTriangle(41, 6, 52, 11, 41, 14).fillRect(16, 44, 4, 8).fillRect(26, 44, 4, 8);
    g.fillStyle(0xffffff).fillEllipse(23, 34, 40, 27).fillRect(31, 10, 10, 22).fillCircle(36, 9, 8);
    g.fillTriangle(0, 20, 14, 26, 5, 36).fillStyle(0xdcdfe6).fillEllipse(20, 34, 20, 12);
    g.fillStyle(INK).fillCircle(38, 7, 1.6);
  }],
  regular: [110, 124, (g) => {
    g.fillStyle(0x4f86b8).fillRoundedRect(20, 74, 70, 70, 26);
    face(g, 55, 50, 29, INK);
  }],
  family: [110, 124, (g) => {
    g.fillStyle(GREEN).fillRoundedRect(6, 72, 66, 70, 26);
    face(g, 39, 48, 27, 0x8a4f2b);
    g.fillStyle(0xe983a0).fillRoundedRect(62, 98, 44, 44, 18);
    face(g, 84, 85, 19, INK);
  }],
  critic: [110, 124, (g) => {
    g.fillStyle(0x6b4596).fillRoundedRect(20, 76, 70, 70, 26);
    face(g, 55, 56, 28, 0xb9b9c2);
    g.fillStyle(INK).fillRect(32, 2, 46, 32).fillRoundedRect(18, 31, 74, 8, 4);
    g.fillStyle(GOLD).fillRect(32, 23, 46, 7).lineStyle(3, GOLD).strokeCircle(65, 58, 8);
  }],
  bubble: [104, 70, (g) => {
    g.fillStyle(0xffffff).fillRoundedRect(0, 0, 104, 60, 14).fillTriangle(42, 59, 62, 59, 52, 70);
  }],
  button: [220, 76, (g) => {
    g.fillStyle(0xb97f1c).fillRoundedRect(0, 6, 220, 70, 16);
    g.fillStyle(GOLD).fillRoundedRect(0, 0, 220, 70, 16);
  }],
  coin: [30, 30, (g) => {
    g.fillStyle(0xb97f1c).fillCircle(15, 15, 15).fillStyle(GOLD).fillCircle(15, 15, 12);
    g.fillStyle(INK).fillRect(11, 11, 8, 8);
  }],
  smoke: [30, 30, (g) => g.fillStyle(0x8d8783).fillCircle(15, 15, 15)],
};

export function paint(scene) {
  for (const [key, [width, height, draw]] of Object.entries(PICTURES)) {
    if (scene.textures.exists(key)) continue;
    const graphics = scene.make.graphics();
    draw(graphics);
    graphics.generateTexture(key, width, height).destroy();
  }
}
