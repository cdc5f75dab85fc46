// The help is five pixels high.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.help.setFontSize(5);
  }
}
