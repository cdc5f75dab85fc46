import Phaser from "phaser";

const WIDTH = 1280;
const HEIGHT = 720;
const SURVIVE_SECONDS = 12;
const SHIP_SPEED = 0.6;

/** Meteors fall at the ship, so it cannot sit still. */
export default class MeteorStorm extends Phaser.Scene {
  init() {
    this.phase = "playing";
    this.elapsed = 0;
    this.untilNext = 600;
    this.meteors = [];
  }

  create() {
    this.cameras.main.setBackgroundColor("#05061a");
    for (let i = 0; i < 70; i++) this.add.rectangle(Math.random() * WIDTH, Math.random() * HEIGHT, 2, 2, 0xffffff, 0.6);
    this.ship = this.add.triangle(WIDTH / 2, 650, 0, 48, 22, 0, 44, 48, 0x00f5d4).setName("ship");
    this.clock = this.add.text(WIDTH - 24, 20, "", { fontFamily: "monospace", fontSize: "28px" }).setOrigin(1, 0).setDepth(5);
    const hint = this.centred(300, `Dodge with ← → or A D. Survive ${SURVIVE_SECONDS} seconds.`, 30);
    this.tweens.add({ targets: hint, alpha: 0, delay: 1500, duration: 1500 });
    this.keys = this.input.keyboard.addKeys("LEFT,RIGHT,A,D,SPACE");
  }

  centred(y, words, size) {
    return this.add.text(WIDTH / 2, y, words, { fontFamily: "monospace", fontSize: `${size}px` }).setOrigin(0.5).setDepth(5);
  }

  update(_time, delta) {
    const { LEFT, RIGHT, A, D, SPACE } = this.keys;
    if (this.phase !== "playing") {
      if (Phaser.Input.Keyboard.JustDown(SPACE)) this.scene.restart();
      return;
    }
    const direction = (RIGHT.isDown || D.isDown) - (LEFT.isDown || A.isDown);
    this.ship.x = Phaser.Math.Clamp(this.ship.x + direction * SHIP_SPEED * delta, 30, WIDTH - 30);
    this.untilNext -= delta;
    if (this.untilNext <= 0) this.dropMeteor();
    for (const meteor of this.meteors) {
      meteor.y += 0.5 * delta;
      meteor.angle += 2;
    }
    if (this.meteors[0]?.y > HEIGHT + 50) this.meteors.shift().destroy();

    this.elapsed += delta / 1000;
    this.clock.setText(`${Math.max(0, SURVIVE_SECONDS - this.elapsed).toFixed(1)} s`);
    if (this.meteors.some((meteor) => Phaser.Math.Distance.BetweenPoints(meteor, this.ship) < 46)) this.end("lost", "SHIP DESTROYED");
    else if (this.elapsed >= SURVIVE_SECONDS) this.end("won", "YOU SURVIVED");
  }

  dropMeteor() {
    this.untilNext = 800;
    const x = this.ship.x + Phaser.Math.Between(-20, 20);
    this.meteors.push(this.add.star(x, -40, 7, 26, 34, 0x6c757d).setName("meteor"));
  }

  end(phase, words) {
    this.phase = phase;
    this.centred(220, words, 72).setColor(phase === "won" ? "#00f5d4" : "#ff5d73");
    this.centred(420, "SPACE to fly again", 28);
  }

  _forensicsView() {
    return { phase: this.phase, elapsed: this.elapsed, ship: this.ship.x, meteors: this.meteors.map(({ x, y }) => ({ x, y })) };
  }
}
