// The bar of figures along the top.

import { theme } from "./backdrop.js";
import { lighter } from "./canvas.js";
import { addPanel, addText } from "./widgets.js";

export const HUD_HEIGHT = 72;

export class Hud {
  /** `figures` is like `{ Score: 0, Lives: 3 }`. Its labels stay as they are. */
  constructor(scene, figures) {
    const pin = (object) => object.setScrollFactor(0).setDepth(900);
    const labels = Object.keys(figures);
    const width = Math.min(170, Math.floor((scene.scale.width - 8) / labels.length));
    this.values = labels.map((label, i) => {
      const x = scene.scale.width / 2 + (i - (labels.length - 1) / 2) * width;
      pin(addPanel(scene, x, 37, width - 8, 58));
      pin(addText(scene, x, 22, label, { size: 15, color: lighter(theme.panel, 0.75), width: width - 20 }));
      return pin(addText(scene, x, 47, "", { size: 24, color: theme.accent }));
    });
    this.show(figures);
  }

  show(figures) {
    Object.values(figures).forEach((value, i) => this.values[i].setText(String(value)));
  }
}
