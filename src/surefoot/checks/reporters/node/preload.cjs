// Every Node process of the check loads this first. It attaches a reporter to Jest or Vitest.
const Module = require("module");
const { isMainThread } = require("worker_threads");

const VITEST_COMMAND = /[/](\.bin[/]vitest|vitest[/]vitest\.mjs)$/;

// Whether a runner started this process: one of its workers, or a program that a test runs.
const nested = Boolean(process.env.CHECK_NESTED);

if (!nested && isMainThread && VITEST_COMMAND.test(process.argv[1])) {
  require("./vitest.cjs").attach();
} else if (!nested || process.env.CHECK_JEST_CANARIES) {
  // By its modules, not its command: react-scripts, Angular and Nx start Jest themselves.
  const { load } = Module.prototype;
  Module.prototype.load = function (file, ...rest) {
    const returned = load.call(this, file, ...rest);
    if (file.endsWith("/graceful-fs/graceful-fs.js")) plantOnReading(this.exports);
    if (file.endsWith("/jest-runner/build/index.js") && !nested) {
      require("./jest.cjs").attach(this.exports.default || this.exports);
    }
    return returned;
  };
}

// Long before there is a canary, as Jest keeps its own copy of this function.
function plantOnReading(fs) {
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) => {
    const content = readFileSync(path, ...rest);
    const canaries = process.env.CHECK_JEST_CANARIES;
    return canaries ? require("./canary.cjs").planted(JSON.parse(canaries), path, content) : content;
  };
}
