// Time belongs to the probe. Runs before the page's own scripts.

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2030, 0, 1, 12);

const realTimeout = setTimeout.bind(window);
const clearRealTimeout = clearTimeout.bind(window);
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
