// Feedback. None of it changes the game.

import Phaser from "phaser";
import { COLORS, hex, oval, paint } from "./canvas.js";
import { addText } from "./widgets.js";

const DEPTH = 500;

/** Sparks that fly out and fade. */
export function burst(scene, x, y, color, count = 10, reach = 60) {
  const key = paint(scene, "spark", 10, 10, (pen) => pen.fill(oval(5, 5, 5), "#fff"));
  for (let i = 0; i < count; i++) {
    const spark = scene.add.image(x, y, key).setTint(hex(COLORS[color] ?? color)).setDepth(DEPTH);
    const to = Phaser.Math.RandomXY(new Phaser.Math.Vector2(), reach * (0.4 + 0.6 * Math.random()));
    const flight = { x: x + to.x, y: y + to.y, scale: { value: 0, ease: "Quad.In" }, duration: 200 + reach * 5, ease: "Cubic.Out" };
    scene.tweens.add({ targets: spark, ...flight, onComplete: () => spark.destroy() });
  }
}

/** Words such as "+10" that rise and fade. */
export function float(scene, x, y, words, color = "#ffffff") {
  const text = addText(scene, x, y, words, { size: 24, color, outline: true }).setDepth(DEPTH);
  const view = scene.cameras.main.worldView;
  text.x = Phaser.Math.Clamp(x, view.left + text.width / 2, view.right - text.width / 2);
  scene.tweens.add({ targets: text, y: y - 50, alpha: 0, duration: 650, ease: "Quad.In", onComplete: () => text.destroy() });
}

/** A quick swell, for an object whose scale is 1. */
export function pop(scene, target, scale = 1.2) {
  scene.tweens.add({ targets: target, scale: { from: scale, to: 1 }, duration: 180, ease: "Quad.Out" });
}

/** For when the player is hurt. */
export function shake(scene) {
  scene.cameras.main.shake(180, 0.012);
  beep(scene, 180, 60, 0.25);
}

/** A soft tone that slides from one pitch to another, in hertz. */
export function beep(scene, from = 660, to = from * 1.5, seconds = 0.1) {
  const { context, destination } = scene.sound;
  if (context?.state !== "running") return;
  const end = context.currentTime + seconds;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: from });
  const volume = new GainNode(context, { gain: 0.08 });
  tone.frequency.exponentialRampToValueAtTime(to, end);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(destination);
  tone.start();
  tone.stop(end);
}
