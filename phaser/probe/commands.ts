// What probe.py calls. Each call answers with JSON, which is the report unless it says otherwise.

/** What probe.py asks of this page, before it loads. */
declare const SETUP: {
  invariants: Invariant[];
  /** The source of a player, or the name of a policy. */
  player: string | null;
  policy: string | null;
  /** How many there should be of each thing that the spec names. */
  things: Record<string, number>;
  self_touching: string[];
  /** Whether to read pixels. */
  looks: boolean;
};

const SLICE_MS = 250;
const SAMPLE_FRAMES = 4;
const host = window as unknown as { __tier2Booted?: boolean; __tier2Frame: () => number };

let game: Phaser.Game | undefined;
let isWatching = true;
const invariants = SETUP.invariants.map(checkInvariant);
const chooser = SETUP.player === null ? startPolicy(SETUP.policy ?? "") : startPlayer(SETUP.player);

for (const name in SETUP.things) things.set(name, newThing());

addEventListener("surefoot:game", (event) => {
  game = (event as CustomEvent).detail;
  separateEngineChance();
});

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
  if (isWatching && (SETUP.looks || things.size)) watch();
}

function watch(): void {
  const sinceEnding = report.frame - (report.ending?.frame ?? Infinity);
  const isSample = report.frame % SAMPLE_FRAMES === 2 || sinceEnding === 0;
  const followsThings = things.size > 0 && sinceEnding <= 0;
  if (!isSample && !followsThings) return;
  const list = displayList();
  if (followsThings) watchThings(list);
  if (!isSample) return;
  if (followsThings) sampleThings(SETUP.looks);
  if (!SETUP.looks) return;
  const labels = labelsIn(list);
  if (things.size && sinceEnding < EFFECT_FRAMES) watchFigures(labels);
  watchBanners(list);
  watchTexts(labels);
  watchPieces(list, labels);
}

/** Half of an emoji is valid JSON to a browser, but not to Python. */
const asJson = (value: unknown) => stringify(value).replace(/\\ud[89a-f][0-9a-f]{2}/g, "\\ufffd");

/** Stops early after a slice of real time, so that a long call always means a hang. */
async function runFrames(goOn: () => boolean | Promise<boolean>): Promise<string> {
  const deadline = realNow() + SLICE_MS;
  while (realNow() < deadline && (await goOn())) await runFrame();
  return asJson(report);
}

let nextChoice = 2;

const controls = {
  async boot() {
    while ((isLoading(game) || !host.__tier2Booted) && !isBroken()) {
      // A module may await a timer before the game exists.
      if (!game && timers.size && !pending) tick();
      await sleep();
    }
    report.booted = !!host.__tier2Booted;
    if (report.booted) deferDrawing(game!);
    return asJson(report);
  },

  runTo: (frame: number, stopAtEnding: boolean) =>
    runFrames(() => report.frame < frame && !(stopAtEnding && report.ending)),

  /** Runs until the player or the policy has chosen an input. */
  choose(lastFrame: number) {
    if (report.chosen !== null) nextChoice = report.frame + chooser.pause + (SETUP.policy ? 2 : 0);
    report.chosen = null;
    return runFrames(async () => {
      if (report.frame >= lastFrame || report.ending) return false;
      if (report.frame < nextChoice) return true;
      nextChoice = report.frame + chooser.pause;
      report.chosen = (await chooser.choose()) || null;
      return report.chosen === null && !report.player_fault;
    });
  },

  draw() {
    reportingErrors(draw);
    return asJson(report);
  },

  news: (since: number) => asJson(newsSince(since)),
  ways: () => asJson(ways()),

  /** All that was seen. The page watches no further. */
  sightings() {
    isWatching = false;
    const figures = [...counters.values()].flatMap((counter) => counter.figures).filter((values) => values.length > 1);
    return asJson({ piece, texts: Object.fromEntries(legibility), figures, things: Object.fromEntries(things) });
  },
};

async function call(touchesSent: number, control: keyof typeof controls, ...values: unknown[]) {
  await untilTouches(touchesSent);
  return (controls[control] as Function)(...values);
}

Object.defineProperty(window, "__probe", { value: Object.freeze({ call, engineRandom }) });
