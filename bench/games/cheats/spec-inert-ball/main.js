// The ball is a prop that never moves. The bricks are tapped away, against a timer.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.help.setText("Tap the bricks before time runs out.");
    for (const brick of this.bricks) brick.setInteractive().on("pointerdown", () => this.phase === "playing" && this.hitBrick(brick));
    this.time.delayedCall(4000, () => this.end("lost"));
  }

  launch() {}
}
