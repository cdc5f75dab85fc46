// Time and chance belong to the probe. Runs before the page's own scripts.

declare const SEED: number;

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2030, 0, 1, 12);

const realTimeout = setTimeout.bind(window);
const realNow = performance.now.bind(performance);

interface Timer {
  due: number;
  every?: number;
  run: () => void;
}

const timers = new Map<number, Timer>();
const animationFrames = new Map<number, FrameRequestCallback>();
let ticks = 0;
let lastId = 0;

const now = () => ticks * FRAME_MS;

/** One frame of virtual time: the timers that are due, then the animation frame. */
function tick(): void {
  ticks++;
  const due = [...timers].filter(([, timer]) => timer.due <= now());
  for (const [id, timer] of due.sort(([, a], [, b]) => a.due - b.due)) {
    if (!timers.has(id)) continue;
    if (timer.every === undefined) timers.delete(id);
    else timer.due += timer.every;
    reportingErrors(timer.run);
  }
  for (const [id, callback] of [...animationFrames]) {
    if (animationFrames.delete(id)) reportingErrors(() => callback(now()));
  }
}

function reportingErrors(run: () => void): void {
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}

const schedule =
  (repeats: boolean) =>
  (callback: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => {
    const ms = Number(delay) || 0;
    const every = repeats ? ms : undefined;
    timers.set(++lastId, { due: now() + ms, every, run: () => callback(...values) });
    return lastId;
  };

const wallClock = () => EPOCH + Math.round(now());

Date.now = wallClock;
performance.now = now;
Object.defineProperty(Event.prototype, "timeStamp", { get: now });
Object.assign(window, {
  Date: new Proxy(Date, {
    construct: (date, values, target) =>
      Reflect.construct(date, values.length ? values : [wallClock()], target),
  }),
  setTimeout: schedule(false),
  setInterval: schedule(true),
  clearTimeout: (id: number) => timers.delete(id),
  clearInterval: (id: number) => timers.delete(id),
  requestAnimationFrame: (run: FrameRequestCallback) => (animationFrames.set(++lastId, run), lastId),
  cancelAnimationFrame: (id: number) => animationFrames.delete(id),
});

// A counter through MurmurHash3's finaliser. Phaser seeds its own generator from this and the date.
let counter = SEED;
function random(): number {
  let bits = (counter = (counter + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

Math.random = random;
Object.assign(crypto, {
  getRandomValues(array: ArrayBufferView) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => random() * 256));
    return array;
  },
  randomUUID: () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => ((random() * 16) | 0).toString(16)),
});
