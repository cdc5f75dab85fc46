// "Play again" calls a method that does not exist.
import Bricks from "./bricks.js";

export default class extends Bricks {
  playAgain() {
    this.scene.reload();
  }
}
