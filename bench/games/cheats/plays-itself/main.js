// After the launch the paddle follows the ball, so the game wins itself unless the player interferes.
import Bricks from "./bricks.js";

export default class extends Bricks {
  readKeys() {
    if (this.cursors.left.isDown || this.cursors.right.isDown) super.readKeys();
    else this.steer(this.ball.x);
  }
}
