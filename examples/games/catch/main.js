// Arcade physics, tweens, timers, a loaded picture and three scenes.

import Phaser from "phaser";

const STARS = 3;

class Title extends Phaser.Scene {
  create() {
    this.add.text(160, 200, "Catch three stars\n\nSpace, then ← →", { align: "center" }).setOrigin(0.5);
    this.space = this.input.keyboard.addKey("SPACE");
  }

  update() {
    if (Phaser.Input.Keyboard.JustDown(this.space)) this.scene.start("sky");
  }
}

class Sky extends Phaser.Scene {
  constructor() {
    super("sky");
  }

  preload() {
    this.load.image("star", "star.png");
  }

  create() {
    this.cameras.main.setBackgroundColor("#1b2a49").fadeIn(300);
    this.phase = "playing";
    this.caught = this.dropped = 0;
    this.keys = this.input.keyboard.createCursorKeys();
    this.basket = this.physics.add.existing(this.add.rectangle(160, 370, 70, 16, 0xe07a5f));
    this.basket.body.setCollideWorldBounds(true);
    this.stars = this.physics.add.group({ gravityY: 300 });
    this.physics.add.overlap(this.basket, this.stars, (_, star) => this.catch(star));
    this.time.addEvent({ delay: 1500, startAt: 1400, repeat: STARS - 1, callback: () => this.drop() });
  }

  drop() {
    const x = (this.dropped++ % 2 ? 260 : 60) + Phaser.Math.Between(-15, 15);
    this.tweens.add({ targets: this.stars.create(x, 0, "star"), angle: 360, duration: 1500 });
  }

  catch(star) {
    star.body.enable = false;
    const onComplete = () => {
      star.destroy();
      if (++this.caught === STARS) this.end("won");
    };
    this.tweens.add({ targets: star, scale: 2, alpha: 0, duration: 200, onComplete });
  }

  update() {
    this.basket.body.setVelocityX(300 * (this.keys.right.isDown - this.keys.left.isDown));
    if (this.stars.getChildren().some((star) => star.y > 420)) this.end("lost");
  }

  end(phase) {
    this.phase = phase;
    this.scene.pause().launch("over", { phase });
  }

  _forensicsView() {
    return { phase: this.phase, caught: this.caught, basket: this.basket.x };
  }
}

class Over extends Phaser.Scene {
  constructor() {
    super("over");
  }

  create({ phase }) {
    this.add.text(160, 200, `You ${phase}`, { fontSize: 36 }).setOrigin(0.5);
  }
}

export default [Title, Sky, Over];
