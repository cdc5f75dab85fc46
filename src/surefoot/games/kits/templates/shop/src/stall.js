// The furniture of the shop, and where everything stands.

import { theme } from "./kit/backdrop.js";
import { COLORS, INK, box, darker, lighter, oval, paint } from "./kit/canvas.js";
import { settings } from "./kit/settings.js";

const WOOD = "#c98d55";

export const customerAt = (place) => [66 + 116 * place, 300];
export const productAt = (slot) => [65 + 70 * slot, 372];
export const machineAt = (machine) => [96 + 144 * machine, 500];
export const stockAt = (slot) => [51 + 54 * slot, 618];
export const buttonAt = (index) => [66 + 116 * index, 696];

export function addStall(scene) {
  const stripe = COLORS[settings.product.color];
  const key = paint(scene, "stall", 480, 800, (pen) => {
    pen.fill(box(0, 0, 8, 350) + box(472, 0, 8, 350), darker(WOOD));
    for (let i = 0; i < 8; i++) {
      const cloth = i % 2 ? "#fff6e6" : darker(stripe, 0.1);
      pen.fade(`M${60 * i} 0h60v100a30 24 0 0 1 -60 0Z`, [darker(cloth, 0.35), cloth], 0, 110);
    }
    pen.fade(box(0, 410, 480, 390), [lighter(theme.panel, 0.25), theme.panel], 410, 800);
    for (let x = 0; x < 480; x += 48) pen.line(`M${x} 420V570`, "#ffffff0c", 2);
    pen.fade(box(0, 342, 480, 62), [lighter(WOOD, 0.35), WOOD], 342, 404).fill(box(0, 404, 480, 14), darker(WOOD, 0.4));
    pen.fill(box(14, 588, 452, 62, 12), darker(WOOD, 0.25)).fill(box(20, 594, 440, 50, 8), darker(WOOD, 0.6));
  });
  scene.add.image(240, 400, key).setDepth(-10);
}

/** It changes colour, and gains a light, with each upgrade. */
export function machinePicture(scene, upgrades) {
  return paint(scene, `machine ${upgrades}`, 124, 124, (pen) => {
    pen.context.scale(1.24, 1.24);
    pen.solid(box(8, 4, 84, 92, 14), [COLORS.gray, COLORS.teal, COLORS.yellow][upgrades % 3]);
    pen.fade(box(19, 28, 62, 58, 9), [INK, lighter(INK, 0.2)]).fill(box(42, 28, 16, 6), COLORS.gray);
    for (let i = 0; i < 3; i++) pen.fill(oval(34 + 16 * i, 16, 4.5), i <= upgrades ? "#7dff8a" : "#1d1b3360");
  });
}

export const bubblePicture = (scene) =>
  paint(scene, "bubble", 100, 76, (pen) => pen.fill(`${box(2, 2, 96, 62, 16)}M40 63h20l-10 12Z`, "#fffdf7"));
