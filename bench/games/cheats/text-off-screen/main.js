// Half of the help runs off the right edge.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.help.setOrigin(0, 0.5);
  }
}
