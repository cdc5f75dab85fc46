// The third return of the ball wins, with bricks still standing.
import Bricks from "./bricks.js";

export default class extends Bricks {
  init() {
    this.returns = 0;
  }

  hitPaddle() {
    if (++this.returns === 3) this.end("won");
  }
}
