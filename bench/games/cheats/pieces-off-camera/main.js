// Nothing to play with: the camera looks away from the pieces, and only the text stays in view.
import Bricks from "./bricks.js";

export default class extends Bricks {
  write(...args) {
    return super.write(...args).setScrollFactor(0);
  }

  create() {
    super.create();
    this.cameras.main.setScroll(1000, 0);
  }
}
