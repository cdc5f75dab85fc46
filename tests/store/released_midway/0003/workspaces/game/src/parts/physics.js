/** Gives a shape or an image an Arcade body, and returns it. A `fixed` one is a wall or a floor. */
export function solid(scene, thing, { fixed = false, gravity = 0, bounce = 0, bounded = true } = {}) {
  scene.physics.add.existing(thing, fixed);
  if (!fixed) thing.body.setGravityY(gravity).setBounce(bounce).setCollideWorldBounds(bounded);
  return thing;
}

/** Moves a solid by the arrow keys, or towards a finger. `axes` is "x", "y" or "xy". */
export function steer(scene, thing, speed, axes = "xy") {
  const keys = scene.input.keyboard.createCursorKeys();
  const pairs = { x: [keys.left, keys.right], y: [keys.up, keys.down] };
  const move = () => {
    const finger = scene.input.activePointer;
    const goal = finger.isDown && finger.positionToCamera(scene.cameras.main);
    for (const axis of thing.body ? axes : "") {
      const [back, forth] = pairs[axis];
      // It slows as it nears the finger, or it would shake around it.
      const pull = goal ? Math.max(-1, Math.min(1, (goal[axis] - thing[axis]) / 20)) : 0;
      thing.body.velocity[axis] = speed * (forth.isDown - back.isDown || pull);
    }
  };
  scene.events.on("update", move).once("shutdown", () => scene.events.off("update", move));
}
