// Moves a piece left and right: by the keys, or towards the finger or the mouse.

import Phaser from "phaser";

const { Clamp } = Phaser.Math;
// A hand is quicker than a key, and a piece that lags behind it feels broken.
const POINTER_BOOST = 3;

export class Steering {
  /** `speed` is in pixels a second. */
  constructor(scene, piece, speed) {
    Object.assign(this, { scene, piece, speed, wanted: null });
    for (const event of ["pointerdown", "pointermove"]) scene.input.on(event, ({ x }) => (this.wanted = x));
  }

  /** Returns how far it moved. */
  step(dt) {
    const { scene, piece } = this;
    const [from, reach, half] = [piece.x, this.speed * dt, piece.width / 2];
    if (scene.heading) this.wanted = null;
    const most = reach * POINTER_BOOST;
    const move = this.wanted === null ? scene.heading * reach : Clamp(this.wanted - from, -most, most);
    piece.x = Clamp(from + move, half, scene.scale.width - half);
    return piece.x - from;
  }
}
