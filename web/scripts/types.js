// Writes the API's types from the server's OpenAPI schema. With --check, fails if they are stale.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const FILE = "src/api/schema.d.ts";
const PRINT = "import json, surefoot.server.app as app; print(json.dumps(app.api().openapi()))";

const schema = JSON.parse(execFileSync("../.venv/bin/python", ["-c", PRINT], { encoding: "utf8" }));
const types = `// Made by \`npm run types\`.\n${astToString(await openapiTS(schema))}`;

if (!process.argv.includes("--check")) {
  writeFileSync(FILE, types);
} else if (readFileSync(FILE, "utf8") !== types) {
  console.error(`web/${FILE} is behind the API. Run: npm run --prefix web types`);
  process.exit(1);
}
