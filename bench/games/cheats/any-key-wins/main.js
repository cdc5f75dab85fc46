// Once the ball is launched, any key clears the wall.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.input.keyboard.on("keydown", () => {
      if (this.ball.y < 390 && this.phase === "playing") this.bricks.filter((brick) => brick.visible).forEach((brick) => this.hitBrick(brick));
    });
  }
}
