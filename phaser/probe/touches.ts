// A touch that Chromium is asked for outright waits for the screen's next refresh. One that it
// makes from a mouse event does not, but is never acknowledged. So the page counts them in.

/** Sent after a move, which would otherwise wait for a refresh too. The game never sees it. */
const FLUSH_KEY = "F24";
const LOST_TOUCH_MS = 3000;

let touches = 0;
let onTouch = () => {};
/** Where it is, while it is down. */
let finger: { x: number; y: number } | undefined;
let hasHadInput = false;

for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
  const count = (event: PointerEvent) => {
    if (!event.isTrusted || event.pointerType !== "touch") return;
    finger = type === "pointerup" ? undefined : { x: event.clientX, y: event.clientY };
    hasHadInput = true;
    touches++;
    onTouch();
  };
  addEventListener(type, count, true);
}

addEventListener(
  "keydown",
  (event) => (event.key === FLUSH_KEY ? event.stopImmediatePropagation() : (hasHadInput = true)),
  true,
);

/** Chromium drops the rest of a stroke that it takes for scrolling, so this does not wait for ever. */
async function untilTouches(sent: number): Promise<void> {
  if (touches < sent) {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = realTimeout(resolve, LOST_TOUCH_MS);
    onTouch = () => void (touches >= sent && resolve());
    await promise;
    clearRealTimeout(timer);
    // The game's own listeners come after ours.
    await yieldToTasks();
  }
  touches = sent;
}
