/** Boots the scenes that `game.json` names, and exports the three globals. */

import Phaser from "phaser";
import { project, type State } from "./project.js";

declare global {
  interface Window {
    /** Whether the first scene is up. */
    readonly __tier2Booted: boolean;
    /** How many frames the game has run. */
    readonly __tier2Frame: () => number;
    /** The state, or null while no scene reports one. */
    readonly __gameState: () => State | null;
  }
}

type Scene = Phaser.Scene & { _forensicsView?: () => State };

let game: Phaser.Game | undefined;
let booted = false;
let frame = 0;

/** Of several scenes, one that has ended speaks for the game; a paused one speaks last. */
function state(): State | null {
  const scenes: Scene[] = game?.scene.scenes ?? [];
  const views = [...scenes.filter((s) => s.sys.isActive()), ...scenes.filter((s) => s.sys.isPaused())]
    .filter((scene) => scene._forensicsView)
    .map((scene) => scene._forensicsView!());
  const having = (...phases: string[]) => views.find((view) => phases.includes(view?.phase));
  return views.length ? (having("won", "lost") ?? having("playing") ?? views[0]) : null;
}

/** Assigning to one of these does nothing, so a game can neither fake nor break it. */
function expose(name: string, get: () => unknown): void {
  Object.defineProperty(window, name, { get, set() {} });
}

expose("__tier2Booted", () => (booted ||= !!game?.scene.scenes.some(isUp)));
expose("__tier2Frame", () => () => frame);
expose("__gameState", () => state);

function isUp(scene: Scene): boolean {
  return scene.sys.settings.status >= Phaser.Scenes.RUNNING;
}

Object.assign(window, { Phaser });
document.title = project.title;

const entry = await import(new URL(project.entry, document.baseURI).href);
const scenes = [entry.default].flat();
if (!scenes.length || !scenes.every((scene) => scene?.prototype instanceof Phaser.Scene)) {
  throw new Error(
    `The default export of ${project.entry} must be a class that extends Phaser.Scene, ` +
      `or an array of them. Import Phaser from "phaser"; the host makes the Phaser.Game.`,
  );
}

game = new Phaser.Game({
  type: Phaser.AUTO,
  parent: "game",
  width: project.width,
  height: project.height,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  input: { activePointers: 2 },
  dom: { createContainer: true },
  loader: { maxRetries: 0 },
  // Multisampling is slow on phones, and slower in software. Textures are still smoothed.
  render: { antialiasGL: false },
  banner: false,
  // Every scene has both `this.physics` and `this.matter`, with no need to ask.
  physics: { default: "arcade" },
  plugins: { defaultMerge: ["MatterPhysics"] },
  scene: scenes,
});
game.events.on(Phaser.Core.Events.POST_STEP, () => frame++);
dispatchEvent(new CustomEvent("surefoot:game", { detail: game }));
