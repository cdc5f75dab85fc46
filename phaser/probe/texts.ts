// The text on screen: whether it can be read, when its words first came, and its figures.

interface Label extends Drawn {
  text: string;
  box: Box;
  history: {
    born: number;
    first: { text: string; x: number; y: number };
    pose: string;
    /** The frame since which it has not moved or faded. */
    since: number;
    moved: boolean;
  };
}

const MIN_FONT = 8;
const MIN_CONTRAST = 52;
/** Down to this, a text is dimmed on purpose, as on a button that is off. */
const DIMMED_ALPHA = 0.3;
/** Larger and faint, it is decoration. */
const WATERMARK_FONT = 64;
const REST_FRAMES = 12;
const MAX_TEXT_LOOKS = 30;
const MAX_FIGURES = 200;
const FIGURE = /\d+(?:,\d{3})*(?:\.\d+)?/g;

const histories = new WeakMap<object, Label["history"]>();
/** By a text's pattern: its fault, or null once it has been read or has moved. */
const legibility = new Map<string, Finding | null>();
/** The frame at which each wording, and each large picture, was first on screen. */
const firstSeen = new Map<string, number>();
/** By its place on screen: the text that is there, and each value that its figures have had. */
const counters = new Map<string, { object: any; figures: [frame: number, value: number][][] }>();
let textLooks = 0;

/** The same for "Score 1" and "Score 2". */
const patternOf = (text: string) => text.replace(FIGURE, "#");
/** Its letters, or else the pictures in it. */
const wordingOf = (text: string) =>
  text.replace(/\P{L}/gu, "") || [...new Set(text.match(/\p{So}/gu))].join("");

function labelsIn(list: Drawn[]): Label[] {
  return list.flatMap((drawn) => {
    const { object, alpha } = drawn;
    const text = object.type === "DOMElement" ? object.node?.innerText : object.setTint && object.setText && object.text;
    const box = typeof text === "string" && text.trim() && boxOf(drawn);
    if (!box) return [];
    // The point that stays put when the text grows.
    const x = Math.round(box.left + widthOf(box) * (object.originX ?? 0));
    const y = Math.round(box.top + heightOf(box) * (object.originY ?? 0));
    const pose = `${x} ${y} ${alpha} ${object.scaleY} ${drawn.root.scaleY}`;
    const { frame } = report;
    const history = histories.get(object) ?? { born: frame, first: { text, x, y }, pose, since: frame, moved: false };
    if (pose !== history.pose) Object.assign(history, { pose, since: frame });
    history.moved ||= Math.hypot(x - history.first.x, y - history.first.y) > 8 * unit();
    histories.set(object, history);
    return [{ ...drawn, text, box, history }];
  });
}

function fontSizeOf({ object, box }: Label): number {
  const size = parseFloat(object.style?.fontSize ?? object.fontSize ?? MIN_FONT);
  const inPixels = /px|^[\d.]+$/.test(object.style?.fontSize ?? "px");
  const scale = object.style ? heightOf(box) / object.height : object.scaleY;
  return Math.abs((inPixels ? size : object.style.metrics.fontSize) * scale);
}

/** The share of a text that is off screen may be padding. */
function isCutOff(label: Label): boolean {
  const { left, top, right, bottom } = label.box;
  return Math.max(-left, -top, right - innerWidth, bottom - innerHeight) > 0.75 * fontSizeOf(label);
}

/** Why it cannot be read, if it cannot. `bare` is the same frame with no text. */
function flawOf(label: Label, whole: ImageData, bare: ImageData): "off screen" | "tiny" | "faint" | undefined {
  const { box, object, alpha } = label;
  if (!areaOf(overlap(box, screenBox())) || isCutOff(label)) return "off screen";
  if (object.type === "DOMElement") return;
  if (fontSizeOf(label) < MIN_FONT * unit() - 0.1) return "tiny";
  // A text with a ground of its own stands out from the scene, even if its letters do not.
  const [low, high] = [[255, 255, 255], [0, 0, 0]];
  const inner = { left: box.left + 1, top: box.top + 1, right: box.right - 2, bottom: box.bottom - 2 };
  eachPixel(whole, inner, (at) => {
    for (let channel = 0; channel < 3; channel++) {
      low[channel] = Math.min(low[channel], whole.data[at + channel]);
      high[channel] = Math.max(high[channel], whole.data[at + channel]);
    }
  });
  const least = MIN_CONTRAST * (alpha >= DIMMED_ALPHA ? alpha : 1);
  const isFlat = high.every((value, channel) => value - low[channel] < least);
  if (isFlat || differing(whole, bare, box, least) < 3) return "faint";
}

/** Those that something hides or dims: painted white and then black, they look much the same. */
function coveredAmong(labels: Label[]): Label[] {
  if (!labels.length) return [];
  const tints = labels.map(({ object }) => {
    const { tintTopLeft, tintTopRight, tintBottomLeft, tintBottomRight, tintMode } = object;
    return { tintTopLeft, tintTopRight, tintBottomLeft, tintBottomRight, tintMode };
  });
  const [white, black] = [0xffffff, 0].map((color) => {
    for (const { object } of labels) object.setTint(color).setTintMode(Phaser.TintModes.FILL);
    return picture([]);
  });
  labels.forEach(({ object }, index) => Object.assign(object, tints[index]));
  return labels.filter(({ box, alpha }) => !differing(white, black, box, 160 * alpha));
}

function overprints(label: Label, other: Label): boolean {
  const [ours, theirs] = [label, other].map(({ text }) => wordingOf(text));
  const shared = areaOf(overlap(label.box, other.box)) / Math.min(areaOf(label.box), areaOf(other.box));
  const areLines = ![label, other].some(({ object }) => object.getWrappedText?.().length > 1 || object.style?.backgroundColor);
  // The same words twice are a shadow. Short ones are pieces, which may meet.
  return areLines && shared > 0.6 && ours !== theirs && Math.min(ours.length, theirs.length) > 2;
}

const isResting = ({ history }: Label) => !history.moved && report.frame - history.since >= REST_FRAMES;
const isUnread = ({ text }: Label) => legibility.get(patternOf(text)) !== null;

/** Returns those that can be read now. Text on its way in or out is at no fault. */
function readLabels(labels: Label[], bare = picture(labels.map(({ object }) => object))): Label[] {
  const whole = wholePicture();
  const flaws = new Map(labels.map((label) => [label, flawOf(label, whole, bare)]));
  const clear = labels.filter((label) => !flaws.get(label));
  const unread = labels.filter(isUnread);
  const covered = coveredAmong(unread.filter((label) => isResting(label) && flaws.get(label) === "faint"));

  function faultOf(label: Label): string | undefined {
    const { text, box, history } = label;
    const size = fontSizeOf(label);
    // A card's face may well be covered, but not a text that goes on changing.
    if (covered.includes(label)) return text === history.first.text || report.ending ? undefined : "is behind another object";
    switch (flaws.get(label)) {
      case "off screen":
        return `is not all on screen: it spans ${Math.round(box.left)},${Math.round(box.top)} to ${Math.round(box.right)},${Math.round(box.bottom)}`;
      case "tiny":
        return `is only ${+size.toFixed(1)} pixels high`;
      case "faint":
        return size < WATERMARK_FONT * unit() && /[\p{L}\d]/u.test(text) ? "has nearly the colour of its ground" : undefined;
    }
  }

  for (const label of unread) {
    const under = clear.includes(label) && unread.find((other) => clear.includes(other) && isResting(other) && overprints(label, other));
    const fault = under ? `is printed over ${stringify(under.text.slice(0, 40))}` : faultOf(label);
    if (clear.includes(label) && !under) legibility.set(patternOf(label.text), null);
    else if (fault && isResting(label)) legibility.set(patternOf(label.text), finding(`${stringify(label.text.slice(0, 60))} ${fault}`));
  }
  return clear;
}

function watchTexts(labels: Label[]): void {
  for (const label of labels) {
    const { text, box, history } = label;
    if (areaOf(overlap(box, screenBox())) && !firstSeen.has(wordingOf(text))) firstSeen.set(wordingOf(text), report.frame);
    // Off screen, it was waiting for its turn or for the camera.
    if (history.moved && isUnread(label)) legibility.set(patternOf(text), null);
  }
  const due = labels.filter((label) => isResting(label) && isUnread(label) && isDue(`text ${patternOf(label.text)}`));
  if (due.length && textLooks++ < MAX_TEXT_LOOKS) readLabels(labels);
}

function watchFigures(labels: Label[]): void {
  for (const { object, text, history } of labels) {
    const place = `${history.first.x} ${history.first.y}`;
    if (counters.has(place)) counters.get(place)!.object = object;
    else if (/[\d\p{So}]/u.test(text) && counters.size < MAX_FIGURES) counters.set(place, { object, figures: [] });
  }
  // Also those no longer drawn, since a scene may end in the frame of its last point.
  for (const { object, figures } of counters.values()) {
    figuresIn(object.text ?? "").forEach((value, index) => {
      const values = (figures[index] ??= []);
      if (Number.isFinite(value) && values.at(-1)?.[1] !== value) values.push([report.frame, value]);
    });
  }
}

/** The first is how many hearts or stars it has, not counting hollow ones. */
function figuresIn(text: string): number[] {
  const digits = text.match(FIGURE) ?? [];
  return [text.match(/(?![♡☆○□🖤🤍])\p{So}/gu)?.length ?? 0, ...digits.map((each) => Number(each.replaceAll(",", "")))];
}
