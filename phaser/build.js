// Copies into the Python package what tsc does not compile.
import { cpSync, rmSync } from "node:fs";

const built = "../src/surefoot/games/built";
const copies = {
  guides: "node_modules/phaser/skills",
  "host/index.html": "host/index.html",
  "host/surefoot/phaser.js": "node_modules/phaser/dist/phaser.esm.min.js",
  "host/surefoot/phaser.LICENSE.md": "node_modules/phaser/LICENSE.md",
  "probe/acorn.js": "node_modules/acorn/dist/acorn.mjs",
  "probe/acorn.LICENSE": "node_modules/acorn/LICENSE",
  "probe/modules.html": "probe/modules.html",
  "standalone/acorn.js": "node_modules/acorn/dist/acorn.js",
};

rmSync(built, { recursive: true, force: true });
for (const [to, from] of Object.entries(copies)) cpSync(from, `${built}/${to}`, { recursive: true });
