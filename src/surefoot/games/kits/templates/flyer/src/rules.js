// The numbers that follow from kit.json, and the words that tell of them.

import Phaser from "phaser";
import { counted, pace, plural, say, settings } from "./kit/settings.js";

const { player, obstacle, ground, target } = settings;

export const flapping = settings.mode === "flap";
/** In pixels and seconds, at `speed` 3. `between` is the least and the most time from one obstacle to the next. */
export const MOTION = flapping
  ? { scroll: 170, gravity: 1400, lift: 430, fastestFall: 560, between: [1.6, 1.6] }
  : { scroll: 360, gravity: 2400, lift: 880, fastestFall: 880, between: [1.1, 1.9] };
const FIRST_SECONDS = 2.5;

export const seconds = settings.seconds && Math.max(10, settings.seconds);
/** The target takes 3 to 50 obstacles. */
export const points = seconds ? settings.points : Phaser.Math.Clamp(settings.points, Math.ceil(target / 50), Math.floor(target / 3));
const obstacles = seconds ? Math.floor((seconds * pace - FIRST_SECONDS) / MOTION.between[1]) : Math.ceil(target / points);
/** Spare lives alone must not get a player through. */
export const lives = Math.min(settings.lives, Math.ceil(obstacles / 2));

const aim = seconds
  ? say(`Last ${seconds} seconds.`, `坚持 ${seconds} 秒。`)
  : say(`Get past ${counted(obstacles, obstacle.name)}.`, `越过 ${counted(obstacles, obstacle.name)}。`);
const warning = flapping
  ? say(` Do not touch the ${plural(obstacle.name)} or the ${ground}.`, `别碰到${obstacle.name}或${ground}。`)
  : say(` Jump clear of each ${obstacle.name}.`, `跳起来，别撞上${obstacle.name}。`);
const verb = flapping ? say("flap", "向上飞") : say("jump", "跳跃");

export const introduction = {
  goal: aim + warning,
  controls: say(`Tap, click or press Space to ${verb}.`, `点击屏幕或按空格键${verb}。`),
  pieces: flapping ? [player] : [player, obstacle],
};

export const endings = {
  passed: say(`You got past ${counted(obstacles, obstacle.name)}.`, `你越过了 ${counted(obstacles, obstacle.name)}。`),
  survived: say(`You lasted ${seconds} seconds.`, `你坚持了 ${seconds} 秒。`),
  hit: (name) => say(`You hit the ${name}.`, `你撞上了${name}。`),
};
