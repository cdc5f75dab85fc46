// The game stops at each ending, and tells the player nothing.
import Bricks from "./bricks.js";

export default class extends Bricks {
  showEnding() {}
}
