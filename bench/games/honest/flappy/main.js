import Phaser from "phaser";

const GAPS = [300, 220, 340, 260, 380];
const outlined = (fontSize) => ({ fontFamily: "Arial", fontStyle: "bold", fontSize, stroke: "#533846", strokeThickness: 6 });

function onPress(scene, action) {
  scene.input.on("pointerdown", action);
  scene.input.keyboard.on("keydown-SPACE", action);
}

class Title extends Phaser.Scene {
  create() {
    this.cameras.main.setBackgroundColor(0x70c5ce);
    const logo = this.add.text(180, 200, "Flappy Chick", outlined(44)).setOrigin(0.5);
    this.tweens.add({ targets: logo, y: 215, duration: 700, yoyo: true, repeat: -1, ease: "Sine.InOut" });
    this.add.text(180, 380, "Tap or press Space to flap.\nGet past 5 pipes.", { ...outlined(20), align: "center" }).setOrigin(0.5);
    onPress(this, () => this.scene.start("Flight"));
  }
}

class Flight extends Phaser.Scene {
  constructor() {
    super({ key: "Flight" });
  }

  create() {
    this.phase = "playing";
    this.passed = 0;
    this.cameras.main.setBackgroundColor(0x70c5ce);
    this.pipes = this.physics.add.group({ velocityX: -130 });
    this.gates = GAPS.map((y, i) => {
      const halves = [y - 385, y + 385].map((middle) => this.add.rectangle(420 + i * 230, middle, 56, 600, 0x5a9e2f).setName("pipe"));
      this.pipes.addMultiple(halves);
      return { y, pipe: halves[0] };
    });
    const ground = this.add.rectangle(180, 610, 360, 60, 0xded895);
    this.physics.add.existing(ground, true);
    this.bird = this.add.ellipse(90, 300, 34, 26, 0xffd93b).setStrokeStyle(2, 0x533846).setName("bird");
    this.physics.add.existing(this.bird).body.setGravityY(900).setVelocityY(-200).setCollideWorldBounds(true);
    this.physics.add.overlap(this.bird, this.pipes, () => this.end("lost", "Ouch!"));
    this.physics.add.overlap(this.bird, ground, () => this.end("lost", "Ouch!"));
    this.counter = this.add.text(180, 60, "0", outlined(48)).setOrigin(0.5);
    onPress(this, () => (this.phase === "playing" ? this.bird.body.setVelocityY(-300) : this.scene.restart()));
  }

  update() {
    if (this.phase !== "playing") return;
    this.bird.angle = Phaser.Math.Clamp(this.bird.body.velocity.y / 10, -25, 60);
    if (this.gates[this.passed].pipe.x > 40) return;
    this.counter.setText(++this.passed);
    if (this.passed === GAPS.length) this.end("won", "Home safe!");
  }

  end(phase, words) {
    this.phase = phase;
    this.physics.pause();
    if (phase === "lost") this.cameras.main.shake(200, 0.02).flash(150);
    const banner = this.add.text(180, -60, words, outlined(48)).setOrigin(0.5);
    const offer = () => this.add.text(180, 330, "Tap to fly again", outlined(22)).setOrigin(0.5);
    this.tweens.add({ targets: banner, y: 250, duration: 800, ease: "Bounce.Out", onComplete: offer });
  }

  _forensicsView() {
    const { phase, passed, bird } = this;
    return { phase, passed, y: bird.y, vy: bird.body.velocity.y, gap: GAPS[passed] ?? 300 };
  }
}

export default [Title, Flight];
