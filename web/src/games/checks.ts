import type { Entry, Log } from "../log/fold";

/** The topic of the note that the server makes at each check. */
const ROUND = "game.round";
/** Once there is a game, these show as the game. */
const GAME_FILES = ["index.html", "spec.json", "verdict.json"];

/** Whether an entry tells of a check: it is the check's note, or a file written after one. */
export function isCheck({ event, position }: Entry, log: Log) {
  if (event.type === "noted") return event.topic === ROUND;
  const first = log.notes.get(ROUND)?.[0] ?? Infinity;
  return event.type === "wrote" && GAME_FILES.includes(event.path) && position > first;
}

export const lastCheck = (log: Log) => log.entries.findLast((entry) => isCheck(entry, log));
