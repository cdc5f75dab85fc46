// "Play again" restarts the scene, which then throws on a text that the first round destroyed.
import Bricks from "./bricks.js";

export default class extends Bricks {
  create() {
    super.create();
    this.rounds = (this.rounds ?? 0) + 1;
    this.roundText ??= this.write(50, 22, "", 17);
    this.roundText.setText(`Round ${this.rounds}`);
  }
}
