// The start screen. Any key or tap begins the game.

import Phaser from "phaser";
import { addBackdrop, theme } from "./backdrop.js";
import { lighter } from "./canvas.js";
import { BARS, texture } from "./looks.js";
import { say, settings } from "./settings.js";
import { addButton, addPanel, addText } from "./widgets.js";

/** `goal` and `controls` are sentences. `pieces` are shown with their names. */
export const startScreen = ({ goal, controls, pieces }) =>
  class extends Phaser.Scene {
    create() {
      const { centerX: x, centerY: y } = this.cameras.main;
      const tall = Math.min(540, this.scale.height - 24);
      const wide = Math.min(620, this.scale.width - 40);
      const at = (share) => Math.round(y + (share - 0.5) * tall);
      const width = wide - 48;
      const begin = () => this.scene.start("game");

      addBackdrop(this);
      addPanel(this, x, y, wide, tall);
      addText(this, x, at(0.125), settings.title, { size: settings.title.length > 18 ? 30 : 38, color: theme.accent, width, lines: 2 });
      const gap = Math.min(130, width / pieces.length);
      pieces.forEach((piece, i) => this.introduce(piece, x + (i - (pieces.length - 1) / 2) * gap, at(0.31), gap));
      addText(this, x, at(0.56), goal, { size: 21, width, lines: 3 });
      addText(this, x, at(0.73), controls, { size: 16, color: lighter(theme.panel, 0.75), width, lines: 3 });
      addButton(this, x, at(0.89), say("Play", "开始游戏"), () => {});
      this.input.once("pointerdown", begin);
      this.input.keyboard.once("keydown", begin);
    }

    introduce(piece, x, y, gap) {
      const size = Math.floor(Math.min(60, gap - 8));
      const picture = this.add.image(x, y, texture(this, piece, size, BARS.includes(piece.look) ? 24 : size));
      this.tweens.add({ targets: picture, y: y - 6, duration: 700, delay: x, yoyo: true, repeat: -1, ease: "Sine.InOut" });
      addText(this, x, y + 33, piece.name, { size: 15, width: gap - 8, lines: 2 }).setOrigin(0.5, 0);
    }
  };
