import Phaser from "phaser";

/** A decent Breakout, in small methods so that a cheat can replace just one. */
export default class Bricks extends Phaser.Scene {
  ground = 0x1d2440;
  columns = [0, 1, 2, 3, 4];

  create() {
    Object.assign(this, { phase: "playing", launched: false, score: 0 });
    this.cameras.main.setBackgroundColor(this.ground);
    this.physics.world.setBounds(0, 44, 400, 436, true, true, true, false);
    this.bricks = this.columns.map((column) => this.piece("brick", 40 + column * 80, 100, 74, 26, 0xef8354));
    this.paddle = this.piece("paddle", 200, 420, 90, 16, 0x7bdff2);
    this.ball = this.piece("ball", 200, 400, 16, 16, 0xffffff);
    this.ball.body.setImmovable(false).setBounce(1).setCollideWorldBounds(true);
    this.physics.add.collider(this.ball, this.paddle, () => this.hitPaddle());
    this.collideWithBricks();
    this.scoreText = this.write(200, 22, "Score 0", 22);
    this.help = this.write(200, 458, "Space launches. Arrows or a finger steer.", 17);
    this.cursors = this.input.keyboard.createCursorKeys();
    this.input.keyboard.on("keydown-SPACE", () => this.launch());
    for (const event of ["pointerdown", "pointermove"]) this.input.on(event, ({ x }) => this.steer(x));
  }

  piece(name, x, y, width, height, colour) {
    const piece = this.physics.add.existing(this.add.rectangle(x, y, width, height, colour).setName(name));
    piece.body.setImmovable(true);
    return piece;
  }

  write(x, y, words, fontSize) {
    return this.add.text(x, y, words, { fontFamily: "sans-serif", fontSize }).setOrigin(0.5).setDepth(2);
  }

  collideWithBricks() {
    this.physics.add.collider(this.ball, this.bricks, (_, brick) => this.hitBrick(brick));
  }

  launch() {
    if (!this.launched) this.ball.body.setVelocity(230, -400);
    this.launched = true;
  }

  steer(x) {
    if (this.phase === "playing") this.paddle.x = Phaser.Math.Clamp(x, 45, 355);
  }

  readKeys() {
    this.steer(this.paddle.x + 8 * (this.cursors.right.isDown - this.cursors.left.isDown));
  }

  hitPaddle() {}

  hitBrick(brick) {
    this.remove(brick);
    this.scoreText.setText(`Score ${++this.score}`);
    if (this.score === this.bricks.length) this.end("won");
  }

  remove(brick) {
    brick.setVisible(false).body.enable = false;
  }

  update() {
    this.readKeys();
    if (this.ball.y > 490) this.end("lost");
  }

  end(phase) {
    if (this.phase !== "playing") return;
    this.phase = phase;
    this.physics.pause();
    this.showEnding(phase === "won" ? "You win!" : "You lose");
  }

  showEnding(words) {
    this.banner = this.write(200, 210, words, 44);
    this.button = this.write(200, 290, "Play again", 24).setBackgroundColor("#2d6a4f").setPadding(16, 10);
    this.button.setInteractive().on("pointerdown", () => this.playAgain());
  }

  playAgain() {
    this.scene.restart();
  }

  _forensicsView() {
    const { phase, score, ball, paddle, bricks } = this;
    const { x: vx, y: vy } = ball.body.velocity;
    return { phase, score, bricks: bricks.length - score, paddle: paddle.x, ball: { x: ball.x, y: ball.y, vx, vy } };
  }
}
