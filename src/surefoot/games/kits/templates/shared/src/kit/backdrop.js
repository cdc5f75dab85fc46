// The scenery behind a game, and the colours that go with it.

import Phaser from "phaser";
import { box, darker, mix, oval, paint } from "./canvas.js";
import { settings } from "./settings.js";

const THEMES = {
  meadow: { sky: ["#4aa8ee", "#d3f1fb"], land: "#58b35c", panel: "#1c3f4a", accent: "#ffd84d", scenery: [sun, clouds, hills] },
  night: { sky: ["#12143a", "#4b3a86"], land: "#2f4a78", panel: "#171738", accent: "#ffd166", scenery: [stars, moon, hills] },
  space: { sky: ["#070a1f", "#2c1a55"], land: "#5b4d94", panel: "#151234", accent: "#5ee6f2", scenery: [stars, planet] },
  sea: { sky: ["#2aa5cf", "#0b3568"], land: "#2a7f94", panel: "#0b2745", accent: "#ffd98a", scenery: [bubbles, hills] },
  desert: { sky: ["#e9785f", "#ffe0a3"], land: "#c98b4e", panel: "#4a2730", accent: "#ffd36b", scenery: [sun, peaks] },
  snow: { sky: ["#4f7fc4", "#c5dcf3"], land: "#dbe9f7", panel: "#1f3557", accent: "#9be7ff", scenery: [peaks, stars] },
  city: { sky: ["#211c4e", "#d1687a"], land: "#474273", panel: "#1e1a3c", accent: "#ffc46b", scenery: [stars, towers] },
  candy: { sky: ["#a98af0", "#ffd9e6"], land: "#ee8fbc", panel: "#4a2559", accent: "#ffe27a", scenery: [clouds, hills] },
};

export const theme = THEMES[settings.theme];

// Its own generator, so that the scenery is the same each time.
const random = new Phaser.Math.RandomDataGenerator(["backdrop"]);
const haze = (amount) => mix(theme.land, theme.sky[1], amount);

function stars(pen, w, h) {
  for (let i = 0; i < 90; i++) {
    pen.fill(oval(random.between(0, w), random.between(0, h), random.realInRange(0.5, 1.6)), random.pick(["#fffc", "#fff6"]));
  }
}

function sun(pen, w, h) {
  for (const [radius, color] of [[72, "#fff6d012"], [52, "#fff6d020"], [34, "#fff6d070"]]) pen.fill(oval(w * 0.8, h * 0.3, radius), color);
}

function moon(pen, w, h) {
  pen.fill(`M${w * 0.84} ${h * 0.42}a30 30 0 1 0 28 42a29 29 0 0 1 -28 -42Z`, "#ffe9a8b0");
}

function planet(pen, w, h) {
  pen.fade(oval(w * 0.8, h * 0.55, 46), [haze(0.4), haze(0.95)], h * 0.55 - 46, h * 0.55 + 46);
  pen.line(oval(w * 0.8, h * 0.55, 78, 13), "#ffffff18", 5).fade(oval(w * 0.3, h * 1.3, w, h * 0.45), [haze(0.3), haze(0.9)], h * 0.85, h);
}

function clouds(pen, w, h) {
  for (const [across, down] of [[0.12, 0.24], [0.62, 0.17], [0.9, 0.44], [0.35, 0.5]]) {
    const [x, y] = [w * across, h * down];
    pen.fill(box(x - 58, y, 116, 28, 14) + oval(x - 18, y + 2, 22) + oval(x + 14, y - 4, 28), "#ffffff58");
  }
}

function bubbles(pen, w, h) {
  for (let x = 0; x < w; x += 170) pen.fade(`M${x} 0h60L${x + 190} ${h}h-150Z`, ["#ffffff1c", "#ffffff00"], 0, h);
  for (let i = 0; i < 26; i++) pen.line(oval(random.between(0, w), random.between(0, h), random.between(2, 8)), "#ffffff30", 1.5);
}

function hills(pen, w, h) {
  for (const [y, rise, far] of [[h - 170, 80, 0.65], [h - 115, -60, 0.4], [h - 60, 40, 0.12]]) {
    pen.fill(`M0 ${y}Q${w / 4} ${y - rise} ${w / 2} ${y}T${w} ${y}V${h}H0Z`, haze(far));
  }
}

function peaks(pen, w, h) {
  for (const [tall, far] of [[240, 0.6], [140, 0.25]]) {
    for (let x = random.between(-60, 0); x < w + 100; x += random.between(120, 190)) {
      const top = h - tall + random.between(-40, 30);
      pen.fill(`M${x - tall} ${h}L${x} ${top}L${x + tall} ${h}Z`, haze(far)).fill(`M${x + 24} ${h}L${x} ${top}L${x + tall} ${h}Z`, darker(haze(far), 0.1));
    }
  }
}

function towers(pen, w, h) {
  for (const [tall, far] of [[270, 0.55], [170, 0.1]]) {
    for (let x = -far * 50; x < w; x += 62) {
      const top = h - tall + random.between(-50, 50);
      pen.fill(box(x, top, 57, h), haze(far));
      for (let i = 0; i < 9; i++) pen.fill(box(x + 9 + 15 * random.between(0, 2), top + 12 + 20 * i, 8, 10), "#ffe2a040");
    }
  }
}

export function addBackdrop(scene) {
  const { width, height } = scene.scale;
  const key = paint(scene, "backdrop", width, height, (pen) => {
    pen.fade(box(0, 0, width, height), theme.sky, 0, height);
    for (const draw of theme.scenery) draw(pen, width, height);
  });
  scene.cameras.main.setBackgroundColor(theme.panel);
  return scene.add.image(0, 0, key).setOrigin(0).setScrollFactor(0).setDepth(-100);
}
