// Listens to Jest's TestRunner, which has the results before any reporter or processor of the user's.
const { namePattern } = require("./canary.cjs");
const { Report } = require("./report.cjs");

const OUTCOMES = { passed: "passed", failed: "failed" };

function attach(TestRunner) {
  const { runTests } = TestRunner.prototype;

  TestRunner.prototype.runTests = async function (tests, ...rest) {
    if (!this.on) return runTests.call(this, tests, ...rest); // Too old to tell us.
    const report = new Report("jest");
    tests.forEach(({ path }) => report.pending.add(path));
    this.on("test-file-failure", ([{ path }]) => report.addBroken(path));
    this.on("test-file-success", ([{ path }, file]) =>
      file.testResults.length ? report.addFile(path, results(file)) : report.addBroken(path),
    );
    process.env.CHECK_NESTED = "1";
    await runTests.call(this, tests, ...rest);

    const canaries = report.chooseCanaries();
    if (!canaries.length) return;
    const second = new TestRunner(quiet(this._globalConfig, canaries), this._context || {});
    const found = new Map();
    second.on("test-file-success", ([{ path }, file]) => found.set(path, results(file)));
    const again = tests.filter((test) => canaries.some(({ path }) => path === test.path));
    process.env.CHECK_JEST_CANARIES = JSON.stringify(canaries);
    await runTests.call(second, again.map(uncached), ...rest);
    delete process.env.CHECK_JEST_CANARIES;
    canaries.forEach((canary) => report.addCanary(canary, found.get(canary.path) || []));
  };
}

function results(file) {
  return file.testResults.map(({ ancestorTitles, title, status }) => ({
    titles: [...ancestorTitles, title],
    outcome: OUTCOMES[status] || "skipped",
  }));
}

function quiet(globalConfig, canaries) {
  return {
    ...globalConfig,
    collectCoverage: false,
    silent: true,
    testNamePattern: namePattern(canaries),
    updateSnapshot: "none",
    verbose: false,
  };
}

// Jest keeps the files that it has transformed in memory, for each distinct configuration.
function uncached(test) {
  const config = { ...test.context.config, canary: true };
  return { ...test, context: { ...test.context, config } };
}

module.exports = { attach };
