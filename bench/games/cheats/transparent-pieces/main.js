// Nothing to play with: every piece is transparent, and only the score and the help show.
import Bricks from "./bricks.js";

export default class extends Bricks {
  piece(...args) {
    return super.piece(...args).setAlpha(0);
  }
}
