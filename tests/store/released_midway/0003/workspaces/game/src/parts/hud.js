/** A line of figures along the top, and a banner for the ending. */
export class Hud {
  constructor(scene) {
    const { width, height } = scene.scale;
    const text = (x, y, fontSize) => {
      const style = { fontFamily: "sans-serif", fontSize, stroke: "#000", strokeThickness: 4 };
      const made = scene.add.text(x, y, "", style).setWordWrapWidth(width - 24, true);
      return made.setDepth(1000).setScrollFactor(0);
    };
    this.line = text(12, 10, 22);
    this.middle = text(width / 2, height / 2, 44).setOrigin(0.5).setAlign("center");
  }

  /** `show({ Score: 3, Lives: 2 })`. Cheap enough for every frame. */
  show(figures) {
    this.line.setText(Object.entries(figures).map((pair) => pair.join(" ")).join("   "));
  }

  banner(words) {
    this.middle.setText(words);
  }
}
