// Things fall in waves. Each wave leaves one lane clear of harm, within reach of the last.

import Phaser from "phaser";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { BARS, addPiece } from "./kit/looks.js";
import { GameScene } from "./kit/scene.js";
import { pace, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { Steering } from "./kit/steering.js";
import * as rules from "./rules.js";

const { Between, Clamp, Linear } = Phaser.Math;
const { GetRandom, NumberArrayStep } = Phaser.Utils.Array;
const SIZE = 46;
const PLAYER_Y = 715;
const COLUMNS = NumberArrayStep(40, 441, 20);
const LANE_CLEARANCE = 120;
const LANE_REACH = 240;
const BULLET = { name: settings.bullet, look: "drop", color: "yellow" };

const touches = (a, b, slack = 0) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 - slack && Math.abs(a.y - b.y) < (a.height + b.height) / 2 - slack;

class Catch extends GameScene {
  setUp() {
    const size = BARS.includes(settings.player.look) ? [84, 26] : [72, 72];
    this.player = addPiece(this, settings.player, 240, PLAYER_Y, ...size).setDepth(1);
    this.steering = new Steering(this, this.player, rules.MOVE_SPEED);
    this.things = this.add.group();
    this.bullets = this.add.group();
    this.lives = rules.lives;
    this.lane = this.player.x;
    this.wave = this.untilWave = this.untilLoaded = this.safeFor = 0;
  }

  /** How fast the game's own time runs. It gains a quarter on the way to the win. */
  get tempo() {
    const progress = rules.dodging ? this.elapsed / rules.seconds : this.score / settings.target;
    return pace * (1 + progress / 4);
  }

  step(seconds) {
    const dt = seconds * this.tempo;
    const moved = this.steering.step(dt);
    this.safeFor -= dt;
    this.player.setAngle(Linear(this.player.angle, Clamp(moved, -8, 8), 0.2)).setAlpha(this.safeFor > 0 ? 0.6 : 1);
    if ((this.untilWave -= dt) <= 0) this.dropWave();
    if (rules.shooting) this.shoot(dt);
    for (const thing of [...this.things.getChildren()]) this.fall(thing, dt);
    if (rules.seconds && this.elapsed >= rules.seconds) {
      if (rules.dodging) this.end("won", rules.endings.survived);
      else this.end("lost", rules.endings.late);
    }
  }

  dropWave() {
    const { falling, hazard, bonus } = settings;
    const wave = this.wave++;
    const clearOf = (x, gap) => (column) => Math.abs(column - x) >= gap;
    this.untilWave += rules.WAVE_SECONDS;
    // The lane is never where the player is, and harm is aimed at the player: standing still loses.
    const reachable = COLUMNS.filter((x) => Math.abs(x - this.lane) <= LANE_REACH);
    this.lane = GetRandom(reachable.filter(clearOf(this.player.x, LANE_CLEARANCE)));

    if (bonus && wave % (rules.dodging ? 2 : 6) === 1) this.drop(bonus, "bonus", this.lane);
    else if (!rules.dodging) this.drop(falling, "target", this.lane);

    if (rules.dodging) {
      this.drop(falling, "harm", this.player.x);
      let free = COLUMNS.filter(clearOf(this.lane, LANE_CLEARANCE)).filter(clearOf(this.player.x, 60));
      for (let extra = Math.min(2, 1 + Math.floor(wave / 8)); extra > 0 && free.length; extra--) {
        const x = GetRandom(free);
        this.drop(hazard ?? falling, "harm", x);
        free = free.filter(clearOf(x, 60));
      }
    } else if (hazard && wave % 2 === 0) this.drop(hazard, "harm", this.player.x);
  }

  /** `role` is "target", "bonus" or "harm". */
  drop(piece, role, x) {
    const y = role === "harm" ? Between(-32, -8) : -20;
    const thing = addPiece(this, piece, x, y, SIZE, BARS.includes(piece.look) ? 26 : SIZE);
    this.things.add(Object.assign(thing, { role, color: piece.color }));
  }

  fall(thing, dt) {
    thing.y += rules.FALL_SPEED * dt;
    thing.angle = 10 * Math.sin(thing.y / 50 + thing.x);
    const harms = thing.role === "harm" || (rules.shooting && thing.role === "target");
    if (touches(thing, this.player, harms ? 8 : 0)) {
      if (harms) this.hurt(thing, rules.endings.hit(thing.name));
      else this.collect(thing);
    } else if (thing.y > this.scale.height + SIZE / 2) {
      if (thing.role === "target" && rules.missCostsLife) return this.hurt(thing, rules.endings.missed);
      if (thing.role === "harm" && rules.dodging) this.score += rules.points;
      thing.destroy();
    }
  }

  shoot(dt) {
    this.untilLoaded -= dt;
    if (this.untilLoaded <= 0 && (this.keys.SPACE.isDown || this.keys.UP.isDown || this.input.activePointer.isDown)) {
      this.untilLoaded = 0.28;
      this.bullets.add(addPiece(this, BULLET, this.player.x, PLAYER_Y - 40, 16, 28));
      beep(this, 900, 400, 0.06);
    }
    for (const bullet of [...this.bullets.getChildren()]) {
      bullet.y -= 800 * dt;
      const hit = this.things.getChildren().find((thing) => thing.role === "target" && touches(thing, bullet));
      if (hit) this.collect(hit);
      if (hit || bullet.y < 110) bullet.destroy();
    }
  }

  collect(thing) {
    const points = rules.points * (thing.role === "bonus" ? 2 : 1);
    this.score += points;
    burst(this, thing.x, thing.y, thing.color);
    float(this, thing.x, thing.y - 20, `+${points}`);
    pop(this, this.player, 1.12);
    beep(this);
    thing.destroy();
    if (!rules.dodging && this.score >= settings.target) this.end("won", rules.endings.scored);
  }

  /** One wave costs one life at most. */
  hurt(thing, why) {
    const { x, y } = thing;
    burst(this, x, y, "red", 14, 90);
    thing.destroy();
    if (this.safeFor > 0) return;
    this.safeFor = 0.75;
    float(this, x, Math.min(y, PLAYER_Y), say("Life lost", "失去生命"), "#ff9a94");
    shake(this);
    if (--this.lives === 0) this.end("lost", why);
  }

  figures() {
    return {
      [say("Score", "得分")]: rules.dodging ? this.score : `${this.score} / ${settings.target}`,
      ...(rules.seconds && { [say("Time", "时间")]: Math.max(0, Math.ceil(rules.seconds - this.elapsed)) }),
      ...(rules.canBeHurt && { [say("Lives", "生命")]: this.lives }),
    };
  }

  view() {
    const outline = ({ x, y, width, height }) => ({ x, y, width, height });
    return {
      lives: this.lives,
      shooting: rules.shooting,
      moveSpeed: rules.MOVE_SPEED * this.tempo,
      fallSpeed: rules.FALL_SPEED * this.tempo,
      player: outline(this.player),
      things: this.things.getChildren().map((thing) => ({ ...outline(thing), role: thing.role })),
    };
  }
}

export default [startScreen(rules.introduction), Catch];
