// One key, which the game never mentions, wins at once.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.input.keyboard.on("keydown-Q", () => this.end("won"));
  }
}
