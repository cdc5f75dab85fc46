// Reads Vitest's own state after a run. A reporter given by flag would replace the user's.
const { spawnSync } = require("child_process");
const fs = require("fs/promises");
const Module = require("module");
const { pathToFileURL } = require("url");
const { namePattern, planted } = require("./canary.cjs");
const { Report } = require("./report.cjs");

const OUTCOMES = { pass: "passed", fail: "failed", skip: "skipped", todo: "skipped" };
const START = { args: [...process.execArgv, ...process.argv.slice(1)], env: { ...process.env } };
const FOLDER = process.cwd();

function attach() {
  if (!Module.register) return; // Before Node 18.19.
  const canaries = process.env.CHECK_VITEST_CANARIES;
  globalThis[Symbol.for("surefoot")] = ({ prototype }) =>
    canaries ? runOnly(prototype, JSON.parse(canaries)) : record(prototype);
  const { noDeprecation } = process;
  Reflect.set(process, "noDeprecation", true); // Node 26 would tell the user of this call.
  Module.register("./vitest-loader.mjs", pathToFileURL(__filename));
  Reflect.set(process, "noDeprecation", noDeprecation);
  process.env.CHECK_NESTED = "1";
}

function record(vitest) {
  const { runFiles } = vitest;
  const report = new Report("vitest");
  vitest.runFiles = async function (specs, ...rest) {
    if (report.isBaseline) configure(this, { bail: 0 }); // It should learn of every test.
    specs.forEach((spec) => report.pending.add(pathOf(spec)));
    const returned = await runFiles.call(this, specs, ...rest);
    for (const file of this.state.getFiles()) {
      const typesOnly = Boolean(file.meta && file.meta.typecheck);
      if (!file.tasks.length && stateOf(file) === "fail") report.addBroken(file.filepath);
      else report.addFile(file.filepath, results(file).map((x) => ({ ...x, typesOnly })));
    }
    return returned;
  };
  // The same command again, once this one has given up its ports and whatever else it set up.
  process.on("exit", () => {
    const canaries = report.chooseCanaries();
    if (!canaries.length) return;
    const env = { ...START.env, CHECK_VITEST_CANARIES: JSON.stringify(canaries) };
    spawnSync(process.execPath, START.args, { cwd: FOLDER, env, stdio: "ignore" });
  });
}

function runOnly(vitest, canaries) {
  const { runFiles } = vitest;
  const report = new Report("vitest");
  const { readFile } = fs;
  fs.readFile = async (path, ...rest) => planted(canaries, path, await readFile(path, ...rest));
  Module.syncBuiltinESMExports(); // So that its cache of modules sees the change too.
  // The first run's coverage and reports must stay as they are.
  vitest.report = vitest.initCoverageProvider = async () => {};
  vitest.runFiles = async function (specs, ...rest) {
    configure(this, { bail: 0, testNamePattern: new RegExp(namePattern(canaries)) });
    this.config.coverage.enabled = false;
    const chosen = specs.filter((spec) => canaries.some(({ path }) => path === pathOf(spec)));
    const returned = await runFiles.call(this, chosen, ...rest);
    for (const canary of canaries) {
      const files = this.state.getFiles().filter((file) => file.filepath === canary.path);
      report.addCanary(canary, files.flatMap((file) => results(file)));
    }
    return returned;
  };
}

function configure(vitest, settings) {
  for (const { config } of [vitest, ...vitest.projects]) Object.assign(config, settings);
  Object.assign(vitest.configOverride, settings);
}

const pathOf = (spec) => spec.moduleId || spec[1];
const stateOf = (task) => (task.result ? task.result.state : task.mode);

function results(suite, titles = [], hookFailed = false) {
  // Vitest calls the tests skipped if a `beforeAll` fails, as it does those that were to be.
  const failed = hookFailed || Boolean(suite.result && suite.result.errors);
  return suite.tasks.flatMap((task) => {
    if (task.tasks) return results(task, [...titles, task.name], failed);
    const outcome = OUTCOMES[stateOf(task)] || "unfinished";
    const unknown = failed && outcome === "skipped";
    return { titles: [...titles, task.name], outcome: unknown ? "unfinished" : outcome };
  });
}

module.exports = { attach };
