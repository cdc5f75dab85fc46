// What happens in the page, frame by frame. `Report` in probe.py reads it.

type Finding = { frame: number; what: string };

const report = {
  booted: false,
  frame: 0,
  state: null as any,
  ending: null as Finding | null,
  relapse: null as Finding | null,
  malformed: null as Finding | null,
  violation: null as Finding | null,
  player_fault: null as Finding | null,
  chosen: null as unknown,
  stalled_since: null as number | null,
  errors: [] as Finding[],
};

const { stringify } = JSON;
const finding = (what: string): Finding => ({ frame: report.frame, what: what.slice(0, 600) });

function recordError(what: string): void {
  const error = finding(what.replaceAll(`${location.origin}/`, ""));
  const known = report.errors.some((other) => other.what === error.what);
  if (!known && report.errors.length < 5) report.errors.push(error);
}

/** The message, and the game's own part of the stack. */
function describeError(error: any): string {
  const places = String(error?.stack ?? "")
    .split("\n")
    .filter((line) => /^\s+at .*http/.test(line) && !line.includes("/surefoot/"));
  return [String(error), ...places.slice(0, 3).map((line) => line.trim())].join(" ");
}

addEventListener("error", (event) => recordError(describeError(event.error ?? event.message)));
addEventListener("unhandledrejection", (event) =>
  recordError(`A promise was rejected: ${describeError(event.reason)}`),
);
addEventListener("securitypolicyviolation", (event) =>
  recordError(`${event.blockedURI} was refused: a game can reach only its own files.`),
);
// Phaser tells only the console about a file that arrived but cannot be decoded.
console.error = (message, type, key) => {
  if (String(message).startsWith("Failed to process file")) {
    recordError(`The ${type} "${key}" cannot be decoded.`);
  }
};

/** Why a value is not plain JSON, if it is not: the path to the flaw, then the flaw. */
function whyNotJson(value: unknown, depth = 0): string | undefined {
  if (value === null || typeof value === "string" || typeof value === "boolean") return;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : ` is ${value}`;
  if (typeof value !== "object") return ` is of type ${typeof value}`;
  if (depth > 20) return " is circular, or nested too deeply";
  const isArray = Array.isArray(value);
  if (!isArray && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return ` is an instance of a class (${value.constructor?.name})`;
  }
  for (const key in value) {
    const item = (value as any)[key];
    const inner = item === undefined && !isArray ? undefined : whyNotJson(item, depth + 1);
    if (inner) return `.${key}${inner}`;
  }
}

function readState(): any {
  let problem;
  try {
    const state = (window as any).__gameState();
    if (state === null) return null;
    const why = whyNotJson(state);
    if (why) problem = `state${why}`;
    else if (["playing", "won", "lost"].includes(state.phase)) return state;
    else problem = `state.phase is ${stringify(state.phase)}, not "playing", "won" or "lost"`;
  } catch (error) {
    problem = `_forensicsView() threw ${describeError(error)}`;
  }
  report.malformed ??= finding(problem);
  return null;
}

type Invariant = { name: string; holds: string };

function checkInvariant({ name, holds }: Invariant): (state: object) => void {
  let test: Function | undefined;
  return (state) => {
    let outcome = "is false";
    try {
      test ??= new Function("state", `with (state) return (${holds});`);
      if (test(state) === true) return;
    } catch (error) {
      outcome = `threw ${error}`;
    }
    report.violation ??= finding(`"${name}" is broken: \`${holds}\` ${outcome} in ${stringify(state)}`);
  };
}

function observe(invariants: ((state: object) => void)[]): void {
  const state = readState();
  report.state = state;
  if (state) for (const check of invariants) check(state);
  if (!report.ending) {
    if (state && state.phase !== "playing") report.ending = finding(state.phase);
  } else if (state?.phase !== report.ending.what) {
    report.relapse ??= finding(state?.phase ?? "reported by no running scene");
  }
}
