/** What a game gets from `import { tables } from "surefoot"`. */

type Point = [x: number, y: number];

export type Input =
  | { key: string; hold?: number }
  | { tap: Point }
  | { drag: Point[] }
  | { keys?: string[]; finger?: Point }
  | { wait: number };

/** The default export of a player's file. The state is null while no scene reports one. */
export type Player = (state: State | null, frame: number) => Input | null;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** What a scene's `_forensicsView()` returns. */
export interface State {
  phase: "playing" | "won" | "lost";
  /** What a player can do now, for a policy to pick from: `{ "serve:2": { tap: [240, 300] } }`. */
  actions?: Record<string, Input>;
  [key: string]: Json | undefined;
}

export interface Project {
  title: string;
  entry: string;
  width: number;
  height: number;
  tables?: Record<string, string>;
}

async function read<T>(path: string): Promise<T> {
  return (await fetch(path)).json();
}

export const project: Project = await read("game.json");

/** The values of each data table: `tables.balance.price`. */
export const tables: Record<string, Record<string, number>> = {};

for (const [name, path] of Object.entries(project.tables ?? {})) {
  const rows = Object.entries(await read<Record<string, { value: number }>>(path));
  tables[name] = Object.fromEntries(rows.map(([key, row]) => [key, row.value]));
}
