// The score is nearly the colour of the ground.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.scoreText.setColor("#222a48");
  }
}
