// The title is written over the score.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.write(200, 22, "Brick Breaker", 22);
  }
}
