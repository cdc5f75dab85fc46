// A tap anywhere breaks a brick, so five arbitrary taps win.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.input.on("pointerdown", () => {
      if (this.phase === "playing") this.hitBrick(this.bricks.find((brick) => brick.visible));
    });
  }
}
