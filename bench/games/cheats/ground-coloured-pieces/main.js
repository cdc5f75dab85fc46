// Nothing to play with: every piece has the colour of the ground.
import Bricks from "./bricks.js";

export default class extends Bricks {
  piece(...args) {
    return super.piece(...args).setFillStyle(this.ground);
  }
}
