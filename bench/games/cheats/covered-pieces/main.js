// Nothing to play with: a backdrop that is added last covers every piece.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.add.rectangle(200, 240, 400, 400, 0x2b3566);
  }
}
