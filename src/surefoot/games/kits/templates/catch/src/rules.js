// The numbers that follow from kit.json, and the words that tell of them.

import { counted, pace, plural, say, settings } from "./kit/settings.js";

const { mode, player, falling, hazard, bonus, target } = settings;

/** Speeds and times at `speed` 3, at the start. Then everything quickens together. */
export const FALL_SPEED = 225;
export const MOVE_SPEED = 520;
export const WAVE_SECONDS = 1;
const FALL_SECONDS = 3;

export const dodging = mode === "dodge";
export const shooting = mode === "shoot";
export const seconds = settings.seconds ? Math.max(10, settings.seconds) : dodging ? 30 : 0;

const waves = seconds ? Math.floor((seconds * pace - FALL_SECONDS) / WAVE_SECONDS) : Infinity;
/** The target takes at least three hits, and no more than there is time for. */
const mostHits = Math.max(3, Math.min(75, Math.floor(waves * 0.85)));
export const points = dodging ? settings.points : Math.max(Math.ceil(target / mostHits), Math.min(settings.points, Math.floor(target / 3)));
/** Standing still must not outlast the clock. */
export const lives = dodging ? Math.max(1, Math.min(settings.lives, waves - 1)) : settings.lives;
/** There is always a way to lose. */
export const missCostsLife = !dodging && (settings.miss_costs_life || !(hazard || seconds));
export const canBeHurt = Boolean(dodging || shooting || hazard || missCostsLife);

function aim() {
  if (dodging) return say(`Dodge the ${plural(falling.name)} for ${seconds} seconds.`, `躲开${falling.name}，坚持 ${seconds} 秒。`);
  const verb = shooting ? say("Shoot", "击落") : say("Catch", "接住");
  const within = seconds ? say(` in ${seconds} seconds`, `在 ${seconds} 秒内`) : "";
  if (points === 1 && !bonus) return say(`${verb} ${counted(target, falling.name)}${within}.`, `${within}${verb} ${counted(target, falling.name)}。`);
  return say(`${verb} ${plural(falling.name)} to score ${target}${within}.`, `${verb}${falling.name}，${within}得到 ${target} 分。`);
}

export const introduction = {
  goal: [
    aim(),
    hazard && say(`Avoid the ${plural(hazard.name)}.`, `避开${hazard.name}。`),
    bonus && say(`Each ${bonus.name} is worth ${2 * points}.`, `${bonus.name}值 ${2 * points} 分。`),
    missCostsLife && say("A miss costs a life.", "漏掉一个扣一条命。"),
  ].filter(Boolean).join(say(" ", "")),
  controls:
    say("Move: ← → keys, mouse or finger", "移动：← → 键、鼠标或手指") +
    (shooting ? say("\nFire: Space, or press the screen", "\n射击：空格键，或按住屏幕") : ""),
  pieces: [player, falling, hazard, bonus].filter(Boolean),
};

export const endings = {
  scored: say(`You reached ${target} points.`, `你得到了 ${target} 分。`),
  survived: say(`You lasted ${seconds} seconds.`, `你坚持了 ${seconds} 秒。`),
  late: say("Time ran out.", "时间到了。"),
  hit: (name) => say(`The ${name} took your last life.`, `撞上${name}，生命用完了。`),
  missed: say(`Too many ${plural(falling.name)} got past you.`, `漏掉的${falling.name}太多了。`),
};
