// The state counts the bricks down to none, but every brick stays on screen.
import Bricks from "./bricks.js";

export default class extends Bricks {
  remove() {}
}
