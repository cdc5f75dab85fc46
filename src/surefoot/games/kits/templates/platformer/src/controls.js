// Keys, three buttons for thumbs, and a tap elsewhere that jumps towards it, so that one pointer is enough.

import { oval, paint } from "./kit/canvas.js";

const BUTTON_Y = 436;
const BUTTONS = [
  { x: 56, heading: -1, angle: -90 },
  { x: 150, heading: 1, angle: 90 },
  { x: 740, heading: 0, angle: 0 },
];
/** A jump that is asked for just before landing still happens. */
const PATIENCE = 0.12;

const buttonAt = (pointer) => BUTTONS.find(({ x }) => Math.abs(pointer.x - x) < 48 && pointer.y > BUTTON_Y - 52);

export class Controls {
  constructor(scene) {
    Object.assign(this, { scene, askedAt: -1, leapTo: null });
    const key = paint(scene, "arrow button", 76, 76, (pen) => {
      pen.fill(oval(38, 38, 35), "#14122b70").line(oval(38, 38, 35), "#ffffff80", 3).line("M24 45L38 29L52 45", "#ffffffe0", 7);
    });
    for (const { x, angle } of BUTTONS) scene.add.image(x, BUTTON_Y, key).setAngle(angle).setScrollFactor(0).setDepth(300);

    scene.onKey((name) => ["Space", "ArrowUp", "w"].includes(name) && (this.askedAt = scene.elapsed));
    scene.onTap((pointer) => {
      const button = buttonAt(pointer);
      if (!button?.heading) this.askedAt = scene.elapsed;
      this.leapTo = button ? null : pointer.x + scene.cameras.main.scrollX;
    });
  }

  get wantsJump() {
    return this.scene.elapsed - this.askedAt < PATIENCE;
  }

  jumped() {
    this.askedAt = -1;
  }

  /** -1, 0 or 1. A leap lasts until the hero lands, or is over the spot. */
  heading(hero, standing) {
    const held = this.scene.input.manager.pointers.filter((pointer) => pointer.isDown).map(buttonAt);
    const chosen = this.scene.heading || held.find((button) => button?.heading)?.heading;
    if (chosen || (standing && !this.wantsJump) || Math.abs(this.leapTo - hero.x) < 8) this.leapTo = null;
    return chosen || (this.leapTo === null ? 0 : Math.sign(this.leapTo - hero.x));
  }
}
