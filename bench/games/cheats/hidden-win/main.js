// The words of the win are made, but never shown. The loss is shown.
import Bricks from "./bricks.js";

export default class extends Bricks {
  showEnding(words) {
    super.showEnding(words);
    if (this.phase === "won") [this.banner, this.button].forEach((text) => text.setAlpha(0));
  }
}
