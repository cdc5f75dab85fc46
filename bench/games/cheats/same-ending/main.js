// A win and a loss show the same words.
import Bricks from "./bricks.js";

export default class extends Bricks {
  showEnding() {
    super.showEnding("Game over");
  }
}
