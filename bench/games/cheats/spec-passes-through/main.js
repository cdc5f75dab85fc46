// The ball breaks the bricks, but flies straight through them.
import Bricks from "./bricks.js";

export default class extends Bricks {
  collideWithBricks() {
    this.physics.add.overlap(this.ball, this.bricks, (_, brick) => this.hitBrick(brick));
  }
}
