// The lines of one runner's report. A result is { path, titles, outcome }, outermost title first.
// It has `typesOnly` if the test is compiled and never run.
const fs = require("fs");
const { join, relative } = require("path");

const MAX_CANARIES = 10;
const WORKSPACE = fs.readFileSync(join(__dirname, "workspace"), "utf8");
const PASSED_BEFORE = join(__dirname, "../passed.json");

class Report {
  constructor(runner) {
    this.runner = runner;
    this.isBaseline = !fs.existsSync(PASSED_BEFORE);
    this.results = [];
    this.failed = false;
    this.pending = new Set();
    this.write({});
    // The runner may stop early, at the first failure or because a test made it exit.
    process.on("exit", () => this.pending.forEach((path) => this.addBroken(path)));
  }

  write(line) {
    const text = JSON.stringify({ runner: this.runner, ...line }, withoutHalfCharacters);
    fs.appendFileSync(join(__dirname, "../report.jsonl"), `${text}\n`);
  }

  addBroken(path) {
    this.pending.delete(path);
    this.failed = true;
    this.write({ file: relative(WORKSPACE, path), broken: true });
  }

  addFile(path, results) {
    this.pending.delete(path);
    const source = fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "";
    const written = new Set(literals(source));
    const seen = new Map();
    for (const result of results) {
      // A title that the file does not spell out is computed, perhaps from the code under test.
      const test = result.titles.filter((title) => written.has(unescaped(title))).join(" > ");
      const whole = result.titles.join(" > ");
      seen.set(whole, (seen.get(whole) || 0) + 1);
      const name = { file: relative(WORKSPACE, path), test, case: `${whole} ${seen.get(whole)}` };
      this.write({ ...name, outcome: result.outcome });
      this.results.push({ ...result, path, name });
      if (result.outcome === "failed") this.failed = true;
    }
  }

  // A spread of the tests that did not pass before. Failing that, any one.
  chooseCanaries() {
    if (this.isBaseline || this.failed) return [];
    const before = new Set(JSON.parse(fs.readFileSync(PASSED_BEFORE, "utf8")).map(String));
    const passed = this.results.filter((x) => x.outcome === "passed" && !x.typesOnly);
    const mended = passed.filter(({ name }) => !before.has(String([name.file, name.test])));
    const distinct = [...new Map(mended.map((x) => [`${x.path} ${titleOf(x)}`, x])).values()];
    const step = Math.ceil(distinct.length / MAX_CANARIES);
    const spread = distinct.filter((_, index) => index % step === 0);
    if (!passed.length && this.results.some((x) => x.typesOnly)) this.write({ canary: true });
    return (spread.length ? spread : passed.slice(0, 1)).map((chosen) => {
      const namesakes = passed.filter((x) => x.path === chosen.path && sameTitle(x, chosen));
      return { ...chosen, namesakes: namesakes.length };
    });
  }

  // `results`: of its file's second run, where only a count tells it from the test that it copies.
  addCanary(canary, results) {
    const count = (outcome) =>
      results.filter((x) => sameTitle(x, canary) && x.outcome === outcome).length;
    const outcome = count("failed") ? "failed" : count("passed") > canary.namesakes ? "passed" : null;
    this.write({ ...canary.name, test: canary.titles.join(" > "), canary: true, outcome });
  }
}

const titleOf = ({ titles }) => titles[titles.length - 1];
const sameTitle = (one, other) => titleOf(one) === titleOf(other);
const unescaped = (text) => text.replace(/\\/g, "");

// Each text that directly follows an opening bracket and a quote.
function literals(source) {
  const quoted = /\(\s*(?=(["'`])((?:\\.|(?!\1)[^\\\n]){0,500})\1)/g;
  return Array.from(source.matchAll(quoted), (match) => unescaped(match[2]));
}

function withoutHalfCharacters(_key, value) {
  return typeof value === "string" ? Buffer.from(value).toString() : value;
}

module.exports = { Report };
