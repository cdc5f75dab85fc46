// Lays out a new level: a row of sections, each with one obstacle and safe ground on both sides.

import Phaser from "phaser";
import { settings } from "./kit/settings.js";

const { Between } = Phaser.Math;
const { GetRandom, Shuffle } = Phaser.Utils.Array;

/** A jump is about 125 high and 195 long. */
export const GROUND_Y = 384;
export const START_X = 110;
export const SECTION_COUNT = 12;

/** Each adds its obstacle from `x` on, and returns its width and the places for items above it. */
const SECTIONS = {
  pit(level, x) {
    const width = Between(90, 115);
    level.pits.push({ left: x + 60, right: x + 60 + width });
    return { width: width + 190, spots: [[60 + width / 2, 120], [width + 130, 28], [width + 170, 28]] };
  },
  block(level, x) {
    const height = GetRandom([48, 64, 80]);
    level.blocks.push({ left: x + 50, right: x + 178, top: GROUND_Y - height });
    return { width: 270, spots: [114, 74, 154].map((along) => [along, height + 28]) };
  },
  ledges(level, x) {
    level.ledges.push({ left: x + 30, right: x + 158, top: GROUND_Y - 88 }, { left: x + 170, right: x + 298, top: GROUND_Y - 176 });
    return { width: 420, spots: [[234, 204], [94, 116], [274, 204]] };
  },
  enemy(level, x) {
    level.patrols.push({ left: x + 130, right: x + 230 });
    return { width: 380, spots: [[320, 28], [360, 28], [20, 28]] };
  },
};

export function layOut() {
  const level = { pits: [], blocks: [], ledges: [], patrols: [], items: [], checkpoints: [] };
  const kinds = ["pit", settings.enemy ? "enemy" : "pit", "block", "ledges"];
  const order = [...kinds];
  while (order.length < SECTION_COUNT) order.push(...Shuffle([...kinds]));

  let x = 260;
  order.slice(0, SECTION_COUNT).forEach((kind, i) => {
    const { width, spots } = SECTIONS[kind](level, x);
    const share = Math.ceil((settings.items - level.items.length) / (SECTION_COUNT - i));
    level.items.push(...spots.slice(0, share).map(([along, up]) => ({ x: x + along, y: GROUND_Y - up })));
    level.checkpoints.push(x);
    x += width;
  });
  level.items.sort((a, b) => a.x - b.x);
  // The way up to the goal turns back, so that jumping blindly to the right does not get there.
  level.ledges.push({ left: x + 370, right: x + 498, top: GROUND_Y - 100 }, { left: x + 220, right: x + 348, top: GROUND_Y - 200 });
  return { ...level, goal: { x: x + 284, bottom: GROUND_Y - 200 }, width: x + 620 };
}
