// Draws a level's ground, blocks, ledges and pits, and gives them bodies.

import { theme } from "./kit/backdrop.js";
import { box, darker, lighter, mix, oval, paint } from "./kit/canvas.js";
import { settings } from "./kit/settings.js";
import { GROUND_Y } from "./level.js";

const SOIL = mix(theme.land, "#96562f", 0.8);
const TURF = lighter(theme.land, 0.1);

function addSlab(scene, { left, right, top }, height, round) {
  const width = right - left;
  const key = paint(scene, `slab ${width}x${height}`, width, height, (pen) => {
    const outline = box(0, 0, width, height + (round ? 0 : 10), 8);
    pen.fade(outline, [SOIL, darker(SOIL, 0.3)], 0, height).context.clip(new Path2D(outline));
    for (let x = 14; x < width; x += 37) pen.fill(oval(x, 34 + ((x * x) % 53), 6, 4), "#ffffff18");
    for (let x = 8; x < width + 8; x += 16) pen.fill(oval(x, 10, 9, 7), darker(TURF, 0.15));
    pen.fade(box(0, 0, width, 11), [lighter(TURF), TURF], 0, 11).line(outline, darker(SOIL, 0.5), 3);
  });
  return scene.physics.add.staticImage(left + width / 2, top + height / 2, key).setName(settings.platform);
}

/** Returns everything that can be stood on. */
export function addTerrain(scene, level) {
  const depth = scene.scale.height - GROUND_Y;
  const shadow = paint(scene, "pit", 8, depth, (pen) => pen.fade(box(0, 0, 8, depth), ["#0b091a50", "#0b091a"], 0, depth));
  for (const { left, right } of level.pits) {
    scene.add.image(left - 4, GROUND_Y + 6, shadow).setOrigin(0).setDisplaySize(right - left + 8, depth).setName(settings.pit);
  }
  const blocks = level.blocks.map((block) => addSlab(scene, block, GROUND_Y - block.top, false));
  const edges = [{ right: -10 }, ...level.pits, { left: level.width + 10 }];
  const ground = edges.slice(1).map(({ left }, i) => addSlab(scene, { left: edges[i].right, right: left, top: GROUND_Y }, depth, false));
  const ledges = level.ledges.map((ledge) => addSlab(scene, ledge, 26, true));
  // A ledge can be jumped through from below.
  for (const { body } of ledges) Object.assign(body.checkCollision, { down: false, left: false, right: false });
  return [...blocks, ...ground, ...ledges];
}
