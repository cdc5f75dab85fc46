// Snake: eat and grow, inside a ring of walls.

import Phaser from "phaser";
import { theme } from "./kit/backdrop.js";
import { COLORS, lighter } from "./kit/canvas.js";
import { beep, burst, float, pop, shake } from "./kit/effects.js";
import { ARROWS, Grid } from "./kit/grid.js";
import { addPiece } from "./kit/looks.js";
import { addGoal } from "./kit/meter.js";
import { GameScene } from "./kit/scene.js";
import { counted, pace, say, settings } from "./kit/settings.js";
import { startScreen } from "./kit/start.js";
import { addText } from "./kit/widgets.js";

const { Clamp, Linear } = Phaser.Math;
const { snake, food, lives: LIVES, target: TARGET } = settings;
const [COLUMNS, ROWS] = [16, 20];
const CELLS_A_SECOND = 6.5 * pace;
/** Food is at most so many cells away, so that a time limit can be met. */
const FARTHEST = 14;
const SECONDS = settings.seconds && Math.max(15, settings.seconds);
const MOST_MEALS = Math.min(50, Math.floor((SECONDS * CELLS_A_SECOND) / (FARTHEST + 2)) || 50);
const POINTS = Clamp(settings.points, Math.ceil(TARGET / MOST_MEALS), Math.floor(TARGET / 3));
const MEALS = Math.ceil(TARGET / POINTS);
const WAYS = { ...ARROWS, a: ARROWS.ArrowLeft, d: ARROWS.ArrowRight, w: ARROWS.ArrowUp, s: ARROWS.ArrowDown };
const WALL = { name: settings.wall, look: "brick", color: theme.land };

class Snake extends GameScene {
  setUp() {
    const grid = (this.grid = new Grid(this, COLUMNS * ROWS, COLUMNS));
    grid.addBoard();
    grid.addSlots(1);
    this.walls = [...grid.places.keys()].filter((cell) => Object.values(ARROWS).some((way) => grid.beside(cell, way) < 0));
    for (const cell of this.walls) addPiece(this, WALL, ...grid.places[cell], grid.width);
    this.goal = addGoal(this, say(`Goal: ${TARGET} points`, `目标：${TARGET} 分`));
    this.hint = addText(this, 240, 560, say("Steer to start", "转向即可出发"), { size: 24, outline: true }).setDepth(5);
    this.lives = LIVES;
    this.segments = [];
    this.hatch();

    this.onKey((key) => key in WAYS && this.turn(WAYS[key]));
    // A touch is a tap only if it ends without a swipe.
    let tapping = false;
    this.onTap(() => (tapping = true));
    grid.onSwipe((way) => {
      tapping = false;
      this.turn(way);
    });
    this.input.on("pointerup", (pointer) => tapping && this.turnTowards(pointer));
  }

  /** A short snake, which waits for the first turn. */
  hatch() {
    for (const segment of this.segments) segment.destroy();
    /** The cells of the snake from its head back, and those that it lay in a move ago. */
    this.body = this.before = [5, 4, 3].map((column) => (ROWS / 2) * COLUMNS + column);
    this.segments = [];
    for (const cell of this.body) this.grow(cell);
    this.way = ARROWS.ArrowRight;
    this.turns = [];
    /** The share of the present move that is done. */
    this.moved = 1;
    this.hint.setVisible((this.waiting = true));
    this.serve();
  }

  grow(cell) {
    const index = this.segments.length;
    const piece = index ? { ...snake, look: "ball", color: lighter(COLORS[snake.color], index % 2 ? 0.25 : 0) } : snake;
    this.segments.push(addPiece(this, piece, ...this.grid.places[cell], index ? 29 : 38).setDepth(index ? 2 : 3));
  }

  /** Never in line with the head, so that each meal takes a turn. */
  serve() {
    const { places, width } = this.grid;
    const offset = (cell) => places[cell].map((at, axis) => Math.abs(at - places[this.body[0]][axis]) / width);
    const isFair = ([across, down]) => across && down && across + down <= FARTHEST;
    const free = [...places.keys()].filter((cell) => !this.walls.includes(cell) && !this.body.includes(cell));
    this.meal = Phaser.Utils.Array.GetRandom(free.filter((cell) => isFair(offset(cell)))) ?? free[0];
    this.food?.destroy();
    this.food = addPiece(this, food, ...places[this.meal], width + 2).setDepth(1);
    pop(this, this.food, 1.6);
  }

  /** Two turns may wait, so that a quick U-turn is not lost. */
  turn(way) {
    const [dx, dy] = this.turns.at(-1) ?? this.way;
    if (dx * way[0] + dy * way[1] === 0 && this.turns.length < 2) this.turns.push(way);
    this.hint.setVisible((this.waiting = false));
  }

  turnTowards({ x, y }) {
    const [head] = this.segments;
    const [across] = this.turns.at(-1) ?? this.way;
    this.turn(across ? [0, y < head.y ? -1 : 1] : [x < head.x ? -1 : 1, 0]);
  }

  step(dt) {
    if (this.waiting) this.elapsed -= dt;
    else if ((this.moved += dt * CELLS_A_SECOND) >= 1) this.move();
    this.segments.forEach((segment, i) => {
      const [from, to] = [this.before[i] ?? this.body[i], this.body[i]].map((cell) => this.grid.places[cell]);
      segment.setPosition(Linear(from[0], to[0], this.moved), Linear(from[1], to[1], this.moved));
    });
    this.segments[0].setRotation(Math.atan2(this.way[1], this.way[0]));
    if (SECONDS && this.elapsed >= SECONDS) this.end("lost", say("Time ran out.", "时间到了。"));
  }

  move() {
    this.way = this.turns.shift() ?? this.way;
    const next = this.grid.beside(this.body[0], this.way);
    const kept = next === this.meal ? this.body : this.body.slice(0, -1);
    [this.before, this.body] = [this.body, [next, ...kept]];
    this.moved -= 1;
    if (this.walls.includes(next)) this.crash(say(`You hit the ${WALL.name}.`, `你撞上了${WALL.name}。`));
    else if (kept.includes(next)) this.crash(say("You ran into yourself.", "你撞到了自己。"));
    else if (next === this.meal) this.eat();
  }

  eat() {
    const { x, y } = this.food;
    this.grow(this.body.at(-1));
    this.score += POINTS;
    this.goal.show(this.score / TARGET);
    burst(this, x, y, food.color);
    float(this, x, y - 20, `+${POINTS}`, theme.accent);
    pop(this, this.segments[0], 1.35);
    beep(this);
    if (this.score < TARGET) return this.serve();
    this.food.destroy();
    this.end("won", say(`You ate ${counted(MEALS, food.name)}.`, `你吃到了 ${counted(MEALS, food.name)}。`));
  }

  crash(why) {
    // The head is left halfway into what it hit.
    this.moved = 0.5;
    burst(this, ...this.grid.places[this.body[0]], "red", 14, 90);
    shake(this);
    if (--this.lives) this.hatch();
    else this.end("lost", why);
  }

  figures() {
    return {
      [say("Score", "得分")]: this.score,
      [say("Length", "长度")]: this.body.length,
      ...(SECONDS && { [say("Time", "时间")]: Math.max(0, Math.ceil(SECONDS - this.elapsed)) }),
      ...(LIVES > 1 && { [say("Lives", "生命")]: this.lives }),
    };
  }

  view() {
    const { body, walls, meal, waiting, lives } = this;
    return { columns: COLUMNS, body, walls, meal, waiting, lives, turning: this.turns.length > 0 };
  }
}

export default [
  startScreen({
    goal: say(
      `Eat ${counted(MEALS, food.name)}${SECONDS ? ` within ${SECONDS} seconds` : ""}. Do not hit the ${WALL.name} or yourself.`,
      `${SECONDS ? `在 ${SECONDS} 秒内` : ""}吃到 ${counted(MEALS, food.name)}。别撞到${WALL.name}或自己。`,
    ),
    controls: say("Steer with the arrow keys, swipe,\nor tap the side to turn to.", "用方向键或滑动来转向，\n也可以点击要转去的一侧。"),
    pieces: [snake, food],
  }),
  Snake,
];
