import Phaser from "phaser";

const STROKES = 4;
const WALLS = [[200, 70, 400, 20], [200, 590, 400, 20], [10, 330, 20, 540], [390, 330, 20, 540], [140, 330, 240, 24]];

export default class MiniGolf extends Phaser.Scene {
  create() {
    this.phase = "playing";
    this.strokes = 0;
    this.matter.world.disableGravity();
    this.add.rectangle(200, 330, 400, 540, 0x2e9e5b);
    for (const [x, y, width, height] of WALLS) {
      this.matter.add.gameObject(this.add.rectangle(x, y, width, height, 0x8d5a2b).setName("Wall"), { isStatic: true });
    }
    this.hole = this.add.circle(100, 160, 16, 0x0b1f12).setName("Hole");
    this.ball = this.add.circle(100, 500, 8, 0xffffff).setName("Ball");
    this.matter.add.gameObject(this.ball, { shape: { type: "circle", radius: 8 }, restitution: 0.9, friction: 0, frictionAir: 0.025 });
    this.aim = this.add.graphics();
    this.card = this.add.text(12, 8, `Strokes 0 of ${STROKES}`, { fontFamily: "Trebuchet MS, sans-serif", fontSize: 22 });
    this.add.text(12, 38, "Drag back from anywhere, then let go to putt.", { fontFamily: "sans-serif", fontSize: 14, color: "#b7e4c7" });

    this.input.on("pointermove", (pointer) => {
      if (!pointer.isDown || !this.canPutt()) return;
      const { x, y } = this.pull(pointer).add(this.ball);
      this.aim.clear().lineStyle(3, 0xffffff, 0.6).lineBetween(this.ball.x, this.ball.y, x, y);
    });
    this.input.on("pointerup", (pointer) => {
      this.aim.clear();
      const pull = this.pull(pointer);
      if (!this.canPutt() || pull.length() < 8) return;
      this.ball.setVelocity(pull.x / 12, pull.y / 12);
      this.card.setText(`Strokes ${++this.strokes} of ${STROKES}`);
    });
  }

  pull(pointer) {
    return new Phaser.Math.Vector2(pointer.downX - pointer.x, pointer.downY - pointer.y).limit(150);
  }

  canPutt() {
    return this.phase === "playing" && this.ball.body.speed < 0.1;
  }

  update() {
    if (this.phase !== "playing") return;
    if (Phaser.Math.Distance.BetweenPoints(this.ball, this.hole) < 16 && this.ball.body.speed < 5) {
      this.ball.setVelocity(0, 0).setPosition(this.hole.x, this.hole.y);
      this.finish("won", `In the hole in ${this.strokes}!`);
    } else if (this.canPutt()) {
      this.ball.setVelocity(0, 0);
      if (this.strokes === STROKES) this.finish("lost", "No strokes left");
    }
  }

  finish(phase, words) {
    this.phase = phase;
    const style = { fontFamily: "sans-serif", fontSize: 32, backgroundColor: "#081c15", padding: { x: 16, y: 10 } };
    const banner = this.add.text(200, 260, words, style).setOrigin(0.5).setScale(0);
    this.tweens.add({ targets: banner, scale: 1, duration: 400, ease: "Back.Out" });
    const again = this.add.text(200, 410, "↻ Replay", { ...style, fontSize: 22 }).setOrigin(0.5);
    again.setInteractive().on("pointerup", () => this.scene.restart());
  }

  _forensicsView() {
    return { phase: this.phase, strokes: this.strokes, ball: [Math.round(this.ball.x), Math.round(this.ball.y)] };
  }
}
