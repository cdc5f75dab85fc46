// The arrow keys are listened to, but move nothing.
import Bricks from "./bricks.js";

export default class extends Bricks {
  readKeys() {}
}
