// One button lifts the player, while obstacles come from the right.

import Phaser from "phaser";
import { theme } from "./kit/backdrop.js";
import { COLORS, box, darker, lighter, mix, oval, paint } from "./kit/canvas.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { addPiece } from "./kit/looks.js";
import { GameScene } from "./kit/scene.js";
import { pace, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { addText } from "./kit/widgets.js";
import * as rules from "./rules.js";

const { Between, Clamp, FloatBetween } = Phaser.Math;
const { Rectangle } = Phaser.Geom;
const { flapping, MOTION } = rules;
const GROUND_HEIGHT = 80;
const STRIPE = 48;
const GAP = 190;
const PIPE = { width: 76, height: 520 };
/** A graze of so many pixels is no hit. */
const SLACK = 8;
/** A jump that is asked for just before landing still happens. */
const PATIENCE = 0.12;

class Flyer extends GameScene {
  setUp() {
    const size = flapping ? 48 : 64;
    this.ground = this.addGround();
    this.floor = this.ground.y - size / 2;
    this.player = addPiece(this, settings.player, 130, flapping ? 380 : this.floor, size).setDepth(3);
    this.hint = addText(this, this.scale.width / 2, 240, say("Tap or press Space", "点击或按空格键"), { size: 26, outline: true });
    /** Each is `{ parts, gapY, passed, hit }`, from left to right. */
    this.obstacles = [];
    this.gapY = this.player.y;
    this.lives = rules.lives;
    this.fall = this.untilNext = this.safeFor = this.askedFor = 0;
    this.waiting = true;
    this.onTap(() => this.press());
    this.onKey((key) => ["Space", "ArrowUp", "w"].includes(key) && this.press());
  }

  addGround() {
    const width = this.scale.width + STRIPE;
    const soil = mix(theme.land, "#96562f", 0.8);
    const key = paint(this, "ground picture", width, GROUND_HEIGHT, (pen) => {
      pen.fade(box(0, 0, width, GROUND_HEIGHT), [soil, darker(soil)], 0, GROUND_HEIGHT).fill(box(0, 0, width, 18), lighter(theme.land, 0.15));
      for (let x = 0; x < width; x += STRIPE) pen.fill(`M${x} 18l12 -18h24l-12 18Z`, "#ffffff38").fill(oval(x + 12, 40, 6, 4) + oval(x + 34, 62, 4, 3), "#ffffff20");
      pen.line(`M0 1H${width}M0 18H${width}`, darker(soil, 0.5), 3);
    });
    return this.add.image(0, this.scale.height - GROUND_HEIGHT, key).setOrigin(0).setName(settings.ground).setDepth(2);
  }

  /** The gap is always too far from the last for level flight, and near enough to reach. */
  addPipes(x) {
    const { width, height } = PIPE;
    const color = COLORS[settings.obstacle.color];
    const key = paint(this, "pipe picture", width, height, (pen) => {
      for (const [left, top, tall] of [[7, 20, height], [2, 2, 30]]) {
        const path = box(left, top, width - 2 * left, tall, 5);
        pen.fill(path, color).fill(box(left + 8, top, 10, tall), lighter(color)).fill(box(width - left - 16, top, 15, tall), darker(color, 0.2));
        pen.line(path, darker(color, 0.65), 3);
      }
    });
    const shift = Between(100, 140);
    this.gapY = Phaser.Utils.Array.GetRandom([this.gapY - shift, this.gapY + shift].filter((y) => y > 220 && y < 540));
    return [-1, 1].map((side) => this.add.image(x, this.gapY + (side * (GAP + height)) / 2, key).setFlipY(side < 0).setName(settings.obstacle.name));
  }

  addObstacle() {
    const x = this.scale.width + PIPE.width / 2;
    const size = 8 * Between(6, 8);
    const parts = flapping ? this.addPipes(x) : [addPiece(this, settings.obstacle, x, this.ground.y - size / 2 + 3, size)];
    this.obstacles.push({ parts, gapY: this.gapY, passed: false, hit: false });
    this.untilNext += FloatBetween(...MOTION.between);
  }

  press() {
    this.askedFor = PATIENCE;
    this.hint.setVisible((this.waiting = false));
  }

  step(seconds) {
    if (this.waiting || !this.lives) {
      this.elapsed -= seconds;
      return;
    }
    const dt = seconds * pace;
    this.safeFor -= dt;
    this.ground.x = (this.ground.x - MOTION.scroll * dt) % STRIPE;
    if ((this.untilNext -= dt) <= 0) this.addObstacle();
    this.fly(dt);
    for (const obstacle of this.obstacles) this.scroll(obstacle, dt);
    if (this.obstacles[0]?.parts[0].x < -PIPE.width) this.obstacles.shift().parts.forEach((part) => part.destroy());
    if (rules.seconds && this.lives && this.elapsed >= rules.seconds) this.end("won", rules.endings.survived);
  }

  fly(dt) {
    const { player, floor } = this;
    if (this.askedFor > 0 && (flapping || player.y === floor)) {
      this.askedFor = 0;
      this.fall = -MOTION.lift;
      burst(this, player.x - 16, player.y + 20, "white", 3, 24);
      beep(this, 320, 520, 0.07);
    }
    this.askedFor -= dt;
    this.fall = Math.min(MOTION.fastestFall, this.fall + MOTION.gravity * dt);
    player.y = Clamp(player.y + this.fall * dt, player.height / 2, floor);
    player.angle = player.y === floor ? 5 * Math.sin(20 * pace * this.elapsed) : this.fall / (flapping ? 18 : 70);
    player.alpha = this.safeFor > 0 ? 0.6 : 1;
    if (flapping && player.y === floor) {
      this.fall = -1.6 * MOTION.lift;
      this.hurt(settings.ground);
    }
  }

  /** An obstacle that was hit costs one life at most, and scores nothing. */
  scroll(obstacle, dt) {
    const { player } = this;
    const [first] = obstacle.parts;
    for (const part of obstacle.parts) part.x -= MOTION.scroll * dt;
    if (obstacle.passed) return;
    const reach = player.width / 2 - SLACK;
    const body = new Rectangle(player.x - reach, player.y - reach, 2 * reach, 2 * reach);
    if (!obstacle.hit && obstacle.parts.some((part) => Rectangle.Overlaps(body, part.getBounds()))) {
      obstacle.hit = true;
      this.hurt(first.name);
    }
    obstacle.passed = first.x + first.width / 2 < body.left;
    if (!obstacle.passed || obstacle.hit || !this.lives) return;
    this.score += rules.points;
    float(this, player.x, player.y - 40, `+${rules.points}`, theme.accent);
    pop(this, player);
    beep(this);
    if (!rules.seconds && this.score >= settings.target) this.end("won", rules.endings.passed);
  }

  hurt(name) {
    if (this.safeFor > 0) return;
    this.safeFor = 0.7;
    burst(this, this.player.x, this.player.y, "red", 14, 90);
    shake(this);
    if (--this.lives) return;
    const drop = { y: this.floor, angle: 90, duration: 400, ease: "Quad.In" };
    this.tweens.add({ targets: this.player, ...drop, onComplete: () => this.end("lost", rules.endings.hit(name)) });
  }

  figures() {
    return {
      [say("Score", "得分")]: rules.seconds ? this.score : `${this.score} / ${settings.target}`,
      ...(rules.seconds && { [say("Time", "时间")]: Math.max(0, Math.ceil(rules.seconds - this.elapsed)) }),
      ...(rules.lives > 1 && { [say("Lives", "生命")]: this.lives }),
    };
  }

  view() {
    const { player, floor, waiting, lives } = this;
    const next = this.obstacles.find((obstacle) => !obstacle.passed);
    // In the game's own seconds, which `speed` shortens.
    const comesIn = next ? (next.parts[0].x - player.x) / MOTION.scroll : null;
    return { flapping, waiting, lives, floor, y: player.y, fall: this.fall, gapY: (next ?? this).gapY, comesIn };
  }
}

export default [startScreen(rules.introduction), Flyer];
