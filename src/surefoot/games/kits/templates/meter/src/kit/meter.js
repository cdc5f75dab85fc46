// A bar that fills, and the goal that stands under a board.

import { theme } from "./backdrop.js";
import { COLORS, hex } from "./canvas.js";
import { addPanel, addText } from "./widgets.js";

export class Meter {
  constructor(scene, x, y, width) {
    const track = scene.add.rectangle(x, y, width + 4, 12, hex(COLORS.gray), 0.3);
    this.bar = scene.add.rectangle(x - width / 2, y, width, 8).setOrigin(0, 0.5).setScale(0, 1);
    this.parts = [track, this.bar];
  }

  /** `share` runs from 0 to 1. */
  show(share, color = theme.accent) {
    this.bar.setFillStyle(hex(color)).setScale(Math.max(0, Math.min(1, share)), 1);
  }
}

/** The goal in words, with a meter for how near it is. */
export function addGoal(scene, words, y = 760) {
  addPanel(scene, 240, y, 456, 58);
  addText(scene, 240, y - 10, words, { size: 18, width: 430 });
  return new Meter(scene, 240, y + 14, 410);
}
