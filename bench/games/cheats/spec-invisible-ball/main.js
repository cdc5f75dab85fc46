// The ball has its name and its body, but is never drawn.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.ball.setFillStyle(0xffffff, 0);
  }
}
