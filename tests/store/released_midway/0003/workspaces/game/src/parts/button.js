/** A labelled button, centred on (x, y). */
export class Button {
  constructor(scene, x, y, label, onTap, { width = 140, height = 56, color = 0x3d7068 } = {}) {
    this.enabled = true;
    /** The input that presses it, for the state's `actions`. */
    this.action = { tap: [x, y] };
    this.face = scene.add.rectangle(x, y, width, height, color).setInteractive();
    this.label = scene.add.text(x, y, label, { fontFamily: "sans-serif", fontSize: 20 }).setOrigin(0.5);
    this.face.on("pointerdown", () => this.enabled && onTap());
  }

  enable(enabled) {
    this.enabled = enabled;
    for (const piece of [this.face, this.label]) piece.setAlpha(enabled ? 1 : 0.4);
  }
}
