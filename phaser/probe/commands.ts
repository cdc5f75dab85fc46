// What probe.py calls. Each call answers with the report, as JSON.

const SLICE_MS = 250;
const host = window as unknown as { __tier2Booted?: boolean; __tier2Frame: () => number };

let game: Phaser.Game | undefined;
let draw = () => {};
let invariants: ReturnType<typeof checkInvariant>[] = [];

addEventListener("surefoot:game", (event) => (game = (event as CustomEvent).detail));

// No content security policy covers WebRTC.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
  Object.defineProperty(window, name, {
    value: function () {
      throw new Error("WebRTC was refused: a game can reach only its own files.");
    },
  });
}

/** After an exception, what the page is waiting for may never come. */
const isBroken = () => report.errors.length > 0 && !isTransferring(game);

async function runFrame(): Promise<void> {
  const before = host.__tier2Frame();
  report.frame++;
  tick();
  await yieldToTasks();
  while (isLoading(game) && !isBroken()) await sleep();
  observe(invariants);
  const advanced = host.__tier2Frame() > before || (game!.isPaused && report.ending);
  report.stalled_since = advanced ? null : (report.stalled_since ?? report.frame);
}

/** Half of an emoji is valid JSON to a browser, but not to Python. */
const reportAsJson = () => stringify(report).replace(/\\ud[89a-f][0-9a-f]{2}/g, "\\ufffd");

const controls = {
  async boot(declared: Invariant[]) {
    invariants = declared.map(checkInvariant);
    while ((isLoading(game) || !host.__tier2Booted) && !isBroken()) {
      // A module may await a timer before the game exists.
      if (!game && timers.size && !pending) tick();
      await sleep();
    }
    report.booted = !!host.__tier2Booted;
    if (report.booted) draw = deferDrawing(game!);
    return reportAsJson();
  },

  /** Returns early after a slice of real time, so that a long call always means a hang. */
  async runTo(frame: number, stopAtEnding: boolean) {
    const deadline = realNow() + SLICE_MS;
    while (report.frame < frame && !(stopAtEnding && report.ending)) {
      await runFrame();
      if (realNow() > deadline) break;
    }
    return reportAsJson();
  },

  draw() {
    reportingErrors(draw);
    return reportAsJson();
  },
};

Object.defineProperty(window, "__probe", { value: Object.freeze(controls) });
