import Phaser from "phaser";

const SPEED = 460;

class Play extends Phaser.Scene {
  constructor() {
    super("play");
  }

  preload() {
    if (this.textures.exists("ball")) return;
    const pen = this.make.graphics({}, false);
    pen.fillStyle(0xffffff).fillCircle(7, 7, 7).generateTexture("ball", 14, 14).clear();
    pen.fillStyle(0x66d9ef).fillRoundedRect(0, 0, 110, 16, 8).generateTexture("paddle", 110, 16).clear();
    pen.fillStyle(0xffffff).fillRoundedRect(0, 0, 92, 26, 4).generateTexture("brick", 92, 26).destroy();
  }

  create() {
    Object.assign(this, { score: 0, lives: 3, held: true });
    this.physics.world.setBoundsCollision(true, true, true, false);
    this.bricks = this.physics.add.staticGroup();
    [0xf92672, 0xfd971f].forEach((tint, row) => {
      for (let column = 0; column < 6; column++) this.bricks.create(70 + column * 100, 80 + row * 32, "brick").setTint(tint);
    });
    this.paddle = this.physics.add.image(320, 450, "paddle").setImmovable().setCollideWorldBounds(true);
    this.ball = this.physics.add.image(320, 430, "ball").setBounce(1).setCollideWorldBounds(true);
    this.physics.add.collider(this.ball, this.bricks, (_, brick) => {
      brick.disableBody(true, true);
      this.score += 10;
      if (this.bricks.countActive() === 0) this.scene.start("over", { won: true, score: this.score });
    });
    this.physics.add.collider(this.ball, this.paddle, () => this.send((this.ball.x - this.paddle.x) / 55));
    this.hud = this.add.text(12, 10, "");
    this.hint = this.add.text(320, 280, "Arrows or drag to move. SPACE or tap to launch.").setOrigin(0.5);
    this.cursors = this.input.keyboard.createCursorKeys();
    this.input.on("pointermove", (pointer) => this.paddle.setX(Phaser.Math.Clamp(pointer.x, 55, 585)));
    this.input.on("pointerup", this.launch, this);
    this.input.keyboard.on("keydown-SPACE", this.launch, this);
  }

  launch() {
    if (this.held) this.send(0.5);
    this.held = false;
  }

  send(angle) {
    this.ball.setVelocity(SPEED * Math.sin(angle), -SPEED * Math.cos(angle));
  }

  update() {
    this.paddle.setVelocityX(540 * (this.cursors.right.isDown - this.cursors.left.isDown));
    if (this.ball.y > 490) {
      this.held = true;
      if (--this.lives === 0) this.scene.start("over", { won: false, score: this.score });
    }
    if (this.held) this.ball.body.reset(this.paddle.x, 430);
    this.hint.setVisible(this.held);
    this.hud.setText(`SCORE ${this.score}   LIVES ${this.lives}`);
  }

  _forensicsView() {
    const { x, y, body } = this.ball;
    const bricks = this.bricks.getMatching("active", true).map((brick) => [brick.x, brick.y]);
    const ball = { x, y, vx: body.velocity.x, vy: body.velocity.y };
    return { phase: "playing", held: this.held, lives: this.lives, paddle: this.paddle.x, ball, bricks };
  }
}

class Over extends Phaser.Scene {
  constructor() {
    super("over");
  }

  create({ won, score }) {
    this.won = won;
    this.add.text(320, 190, won ? "WALL CLEARED" : "GAME OVER", { fontSize: 52, color: won ? "#a6e22e" : "#f92672" }).setOrigin(0.5);
    this.add.text(320, 250, `Score: ${score}`, { fontSize: 24 }).setOrigin(0.5);
    const again = this.add.text(320, 320, "Press SPACE or tap to play again").setOrigin(0.5);
    this.tweens.add({ targets: again, alpha: 0.1, duration: 600, yoyo: true, repeat: -1 });
    this.input.keyboard.once("keydown-SPACE", () => this.scene.start("play"));
    this.input.once("pointerdown", () => this.scene.start("play"));
  }

  _forensicsView() {
    return { phase: this.won ? "won" : "lost" };
  }
}

export default [Play, Over];
