// The ball leaves the paddle at an angle that depends on where it lands, and quickens as the wall thins.

import Phaser from "phaser";
import { COLORS, darker, hex, lighter } from "./kit/canvas.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { HUD_HEIGHT } from "./kit/hud.js";
import { BARS, addPiece, texture } from "./kit/looks.js";
import { GameScene } from "./kit/scene.js";
import { counted, pace, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { Steering } from "./kit/steering.js";
import { addText } from "./kit/widgets.js";

const { Clamp, FloatBetween } = Phaser.Math;
const { rows, columns, points } = settings;
const BRICKS = rows * columns;
/** With more lives than this, serving alone could clear the wall. */
const LIVES = Math.min(settings.lives, Math.max(3, Math.ceil(BRICKS / 4)));
const RAINBOW = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"];
const PADDLE = { ...settings.paddle, look: "paddle" };
const WIDENER = { name: "widener", look: "star", color: "teal" };
const PADDLE_Y = 720;
const PADDLE_WIDTH = 100;
const RADIUS = 11;
/** Off the paddle's very end, in radians from straight up. */
const WIDEST_ANGLE = 1.05;

const touches = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

function rowColor(row) {
  const { color } = settings.brick;
  if (settings.rainbow) return RAINBOW[(Math.max(0, RAINBOW.indexOf(color)) + row) % RAINBOW.length];
  return (row % 2 ? darker : lighter)(COLORS[color], 0.1);
}

class Breakout extends GameScene {
  setUp() {
    this.add.rectangle(240, HUD_HEIGHT, 480, 2, 0xffffff, 0.3);
    this.paddle = addPiece(this, PADDLE, 240, PADDLE_Y, PADDLE_WIDTH, 22);
    this.steering = new Steering(this, this.paddle, 600 * pace);
    this.trail = [0.3, 0.2, 0.1].map((alpha) => this.add.circle(0, 0, RADIUS * (0.4 + alpha), hex(COLORS[settings.ball.color]), alpha));
    this.ball = addPiece(this, settings.ball, 0, 0, 2 * RADIUS);
    this.hint = addText(this, 240, 600, say("Tap or press Space to serve", "点击屏幕或按空格键发球"), { outline: true });
    this.bricks = this.buildWall();
    this.widener = null;
    this.lives = LIVES;
    this.wideUntil = 0;
    this.holdBall();
    this.onTap(() => this.serve());
    this.onKey((key) => ["Space", "ArrowUp", "Enter"].includes(key) && this.serve());
  }

  buildWall() {
    const across = Math.floor(456 / columns);
    const down = BARS.includes(settings.brick.look) ? 30 : Math.min(across, 44);
    const width = BARS.includes(settings.brick.look) ? across : down;
    return Array.from({ length: BRICKS }, (_, i) => {
      const [row, column] = [Math.floor(i / columns), i % columns];
      const [x, color] = [240 + (column - (columns - 1) / 2) * across, rowColor(row)];
      return Object.assign(addPiece(this, { ...settings.brick, color }, x, 160 + row * down, width - 3, down - 3), { color });
    });
  }

  get speed() {
    return 430 * pace * (1.35 - (0.35 * this.bricks.length) / BRICKS);
  }

  holdBall() {
    /** Where the ball is going, one pixel long. Null while it rests on the paddle. */
    this.course = null;
    this.hint.setVisible(true);
    this.ball.setPosition(this.paddle.x, PADDLE_Y - 2 * RADIUS - 2);
  }

  serve() {
    if (this.course) return;
    this.hint.setVisible(false);
    this.sendUp((Math.random() < 0.5 ? -1 : 1) * FloatBetween(0.25, 0.5));
  }

  sendUp(angle) {
    this.course = { x: Math.sin(angle), y: -Math.cos(angle) };
    beep(this, 300, 360);
  }

  step(dt) {
    this.steering.step(dt);
    this.trail.reduce(({ x, y }, dot) => {
      const before = { x: dot.x, y: dot.y };
      dot.setPosition(x, y);
      return before;
    }, this.ball);
    this.dropWidener(dt);
    if (!this.course) return this.holdBall();
    // In short moves, so that it passes through nothing.
    for (let left = this.speed * dt; left > 0 && this.course && this.phase === "playing"; left -= 4) this.moveBall(Math.min(left, 4));
  }

  moveBall(distance) {
    const { ball, course, paddle } = this;
    for (const axis of ["x", "y"]) {
      ball[axis] += course[axis] * distance;
      const brick = this.bricks.find((each) => touches(ball, each));
      if (!brick) continue;
      ball[axis] -= course[axis] * distance;
      course[axis] *= -1;
      this.smash(brick);
    }
    if (ball.x < RADIUS) course.x = Math.abs(course.x);
    if (ball.x > this.scale.width - RADIUS) course.x = -Math.abs(course.x);
    if (ball.y < HUD_HEIGHT + RADIUS) course.y = Math.abs(course.y);
    if (course.y > 0 && ball.y < PADDLE_Y && touches(ball, paddle)) {
      // The wobble keeps it from going straight up and down for ever.
      this.sendUp(WIDEST_ANGLE * Clamp((ball.x - paddle.x) / (paddle.width / 2), -1, 1) + FloatBetween(-0.02, 0.02));
      pop(this, paddle, 1.08);
    }
    if (ball.y > this.scale.height + RADIUS) this.loseBall();
  }

  smash(brick) {
    this.bricks = this.bricks.filter((each) => each !== brick);
    this.score += points;
    burst(this, brick.x, brick.y, brick.color, 8);
    float(this, brick.x, brick.y, `+${points}`);
    beep(this, 900 - brick.y);
    if (this.bricks.length % 12 === 7) this.widener ??= addPiece(this, WIDENER, brick.x, brick.y, 30);
    brick.destroy();
    if (!this.bricks.length) this.end("won", say(`You cleared all ${counted(BRICKS, settings.brick.name)}.`, `${counted(BRICKS, settings.brick.name)}全部打掉了。`));
  }

  /** A falling star that widens the paddle for ten seconds. */
  dropWidener(dt) {
    const { widener, paddle } = this;
    if (widener) {
      widener.setY(widener.y + 190 * pace * dt).setAngle(widener.y);
      const caught = touches(widener, paddle);
      if (caught) {
        this.wideUntil = this.elapsed + 10;
        float(this, paddle.x, PADDLE_Y - 40, say("Wider!", "变宽了！"));
      }
      if (caught || widener.y > this.scale.height) {
        widener.destroy();
        this.widener = null;
      }
    }
    const width = PADDLE_WIDTH * (this.elapsed < this.wideUntil ? 1.5 : 1);
    if (width !== paddle.width) paddle.setTexture(texture(this, PADDLE, width, paddle.height));
  }

  loseBall() {
    burst(this, this.ball.x, this.scale.height, "red", 14, 110);
    shake(this);
    if (--this.lives > 0) this.holdBall();
    else this.end("lost", say(`You dropped your last ${settings.ball.name}.`, `最后一个${settings.ball.name}掉下去了。`));
  }

  figures() {
    return { [say("Score", "得分")]: this.score, [say("Left", "剩余")]: this.bricks.length, [say("Lives", "生命")]: this.lives };
  }

  view() {
    const { ball, paddle } = this;
    return {
      lives: this.lives,
      width: this.scale.width,
      widestAngle: WIDEST_ANGLE,
      ball: { x: ball.x, y: ball.y, radius: RADIUS, course: this.course },
      paddle: { x: paddle.x, top: paddle.y - paddle.height / 2, width: paddle.width },
      bricks: this.bricks.map(({ x, y }) => ({ x, y })),
    };
  }
}

const start = startScreen({
  goal: say(
    `Clear all ${counted(BRICKS, settings.brick.name)}. Each ${settings.ball.name} that gets past your ${PADDLE.name} costs a life.`,
    `打掉全部 ${counted(BRICKS, settings.brick.name)}。${PADDLE.name}没接住${settings.ball.name}就扣一条命。`,
  ),
  controls: say("Move: ← → keys, mouse or finger\nServe: Space or tap", "移动：← → 键、鼠标或手指\n发球：空格键或点击"),
  pieces: [PADDLE, settings.ball, settings.brick],
});

export default [start, Breakout];
