// Run, jump, collect, and reach the goal. A lost life goes back to the start of the section.

import { Controls } from "./controls.js";
import { beep, burst, float, shake } from "./kit/effects.js";
import { addPiece } from "./kit/looks.js";
import { GameScene } from "./kit/scene.js";
import { counted, pace, plural, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { GROUND_Y, SECTION_COUNT, START_X, layOut } from "./level.js";
import { addTerrain } from "./terrain.js";

const { item, goal, enemy } = settings;
// A jump has the same shape at every speed.
const RUN_SPEED = 260 * pace;
const JUMP_SPEED = 680 * pace;
const GRAVITY = 1800 * pace ** 2;
const ENEMY_SPEED = 60 * pace;
/** A jump still works for this long after running off an edge. */
const LATE_JUMP = 0.09;
/** A limit always leaves time to get there. */
const SECONDS = settings.seconds && Math.max(settings.seconds, 5 * Math.ceil((SECTION_COUNT * 0.5) / pace));

class Platformer extends GameScene {
  setUp() {
    const { physics } = this;
    const level = (this.level = layOut());
    const terrain = addTerrain(this, level);
    const withBody = (piece, x, y, size) => physics.add.existing(addPiece(this, piece, x, y, size));

    this.goal = withBody(goal, level.goal.x, level.goal.bottom - 35, 72);
    this.items = this.add.group(level.items.map(({ x, y }) => withBody(item, x, y, 32)));
    this.enemies = this.add.group(level.patrols.map((patrol) => Object.assign(withBody(enemy, patrol.right, GROUND_Y - 20, 42), { patrol })));
    this.hero = withBody(settings.hero, START_X, GROUND_Y - 26, 52);
    this.hero.body.setSize(32, 50).setGravityY(GRAVITY).setCollideWorldBounds(true);
    this.controls = new Controls(this);
    this.lives = settings.lives;
    this.checkpoint = START_X;
    this.stoodAt = this.safeUntil = this.remindAt = 0;

    physics.world.setBounds(0, 0, level.width, this.scale.height, true, true, false, false);
    physics.add.collider(this.hero, terrain);
    physics.add.overlap(this.hero, this.items, (_, found) => this.collect(found));
    physics.add.overlap(this.hero, this.enemies, (_, met) => this.meet(met));
    physics.add.overlap(this.hero, this.goal, () => this.arrive());
    this.cameras.main.setBounds(0, 0, level.width, this.scale.height).startFollow(this.hero, true, 0.15, 0.15, -110, 0);
  }

  get standing() {
    return this.hero.body.blocked.down && this.hero.body.velocity.y >= 0;
  }

  get locked() {
    return settings.collect_all && this.items.getLength() > 0;
  }

  step() {
    this.moveHero();
    for (const { x, patrol, body } of this.enemies.getChildren()) {
      if (x >= patrol.right) body.setVelocityX(-ENEMY_SPEED);
      if (x <= patrol.left) body.setVelocityX(ENEMY_SPEED);
    }
    for (const each of [...this.items.getChildren(), ...this.enemies.getChildren()]) each.angle = 8 * Math.sin(this.elapsed * 5 + each.y);
    this.goal.setAlpha(this.locked ? 0.6 : 1);
    if (this.hero.y > this.scale.height + 30) this.loseLife(say(`You fell into the ${settings.pit}.`, "你掉下去了。"));
    if (SECONDS && this.elapsed >= SECONDS) this.end("lost", say("Time ran out.", "时间到了。"));
  }

  moveHero() {
    const { hero, controls, standing } = this;
    // A pause after a lost life, or a key that is still held would lose the next.
    const heading = this.elapsed < this.safeUntil - 0.6 ? 0 : controls.heading(hero, standing);
    hero.body.setVelocityX(heading * RUN_SPEED);
    if (heading) hero.setFlipX(heading < 0);
    hero.setAngle(heading * (standing ? 6 * Math.sin(this.elapsed * 20) : 8)).setAlpha(this.elapsed < this.safeUntil ? 0.55 : 1);
    if (standing) {
      this.stoodAt = this.elapsed;
      this.checkpoint = this.level.checkpoints.findLast((x) => x <= hero.x) ?? START_X;
    }
    if (controls.wantsJump && this.elapsed - this.stoodAt < LATE_JUMP) {
      controls.jumped();
      this.stoodAt = -1;
      hero.body.setVelocityY(-JUMP_SPEED);
      burst(this, hero.x, hero.body.bottom, "white", 4, 24);
      beep(this, 300, 600);
    }
  }

  reward(piece, color, points) {
    this.score += points;
    burst(this, piece.x, piece.y, color);
    float(this, piece.x, piece.y - 20, `+${points}`);
    beep(this, 880);
    piece.destroy();
  }

  collect(found) {
    this.reward(found, item.color, 10);
  }

  meet(met) {
    const { body } = this.hero;
    if (body.velocity.y > 0 && body.prev.y + body.height < met.y) {
      body.setVelocityY(-0.6 * JUMP_SPEED);
      this.reward(met, enemy.color, 20);
    } else if (this.elapsed >= this.safeUntil) this.loseLife(say(`The ${enemy.name} got you.`, `你撞上了${enemy.name}。`));
  }

  arrive() {
    if (!this.locked) return this.end("won", say(`You reached the ${goal.name}.`, `成功抵达终点：${goal.name}。`));
    if (this.elapsed < this.remindAt) return;
    this.remindAt = this.elapsed + 1;
    const left = counted(this.items.getLength(), item.name);
    float(this, this.goal.x, this.goal.y - 20, say(`${left} to go`, `还差 ${left}`));
  }

  loseLife(why) {
    burst(this, this.hero.x, this.hero.y, "red", 14, 100);
    shake(this);
    if (--this.lives === 0) return this.end("lost", why);
    this.safeUntil = this.elapsed + 1.4;
    this.hero.body.reset(this.checkpoint, GROUND_Y - 110);
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      [plural(item.name).replace(/^./, (first) => first.toUpperCase())]: `${settings.items - this.items.getLength()} / ${settings.items}`,
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
      [say("Lives", "生命")]: this.lives,
    };
  }

  view() {
    const place = ({ x, y }) => ({ x, y });
    return {
      lives: this.lives,
      hero: { ...place(this.hero), standing: this.standing },
      goal: place(this.goal),
      items: this.items.getChildren().map(place),
      enemies: this.enemies.getChildren().map(place),
      pits: this.level.pits,
      blocks: this.level.blocks,
      ledges: this.level.ledges,
    };
  }
}

const within = SECONDS ? say(` in ${SECONDS} seconds`, `在 ${SECONDS} 秒内`) : "";
const aim = settings.collect_all
  ? say(`Collect ${counted(settings.items, item.name)} and reach the ${goal.name}${within}.`, `${within}集齐 ${counted(settings.items, item.name)}，再到达${goal.name}。`)
  : say(`Reach the ${goal.name}${within}, collecting ${plural(item.name)} on the way.`, `${within}到达${goal.name}，沿途收集${item.name}。`);
const danger = enemy
  ? say(` Do not fall. Jump over the ${plural(enemy.name)}, or on them.`, `别掉下去。跳过或踩扁${enemy.name}。`)
  : say(" Do not fall.", "别掉下去。");

const start = startScreen({
  goal: aim + danger,
  controls: say("Run: ← → keys or buttons\nJump: Space, ↑, or tap where you want to land", "奔跑：← → 键或屏幕按钮\n跳跃：空格键、↑，或点击想落下的位置"),
  pieces: [settings.hero, item, enemy, goal].filter(Boolean),
});

export default [start, Platformer];
