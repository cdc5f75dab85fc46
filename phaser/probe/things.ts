// The things that the spec names, frame by frame. `Sightings` in sightings.py reads the result.

/** One game object that bears a thing's name. */
interface Instance {
  name: string;
  box: Box;
  /** Where it is in the world, and where it first was. */
  at: { x: number; y: number };
  origin: { x: number; y: number };
  speed: number;
  heading: { x: number; y: number };
  /** A hash of its place and look, and the frame at which that last changed. */
  mark: number;
  changedAt: number;
  /** By the other's name: the first and the latest frame of their last contact. */
  contacts: Map<string, { from: number; to: number }>;
}

const FINGER = "finger";
/** In pixels: a ball that is six across. */
const MIN_THING = 28;
/** A thing may fade or burst for so long after it was hit. */
const EFFECT_FRAMES = 45;
const MAX_CONTACTS = 500;

const newThing = () => ({
  /** The most that bore the name at one time, and the most that could be seen. */
  named: 0,
  seen: 0,
  moved: false,
  last_at_edge: null as number | null,
  /** How many were there as the game ended, apart from those that had just been hit. */
  left: 0,
  /** By the other's name. */
  contacts: Object.create(null) as Record<string, { began: number[]; last: number; removed: boolean; bounced: boolean }>,
  /** The frame, a hash of all that they have been until then, and where one of them is. */
  trace: [] as number[][],
});

const things = new Map<string, ReturnType<typeof newThing>>();
let instances = new Map<object, Instance>();
const contactsOf = new WeakMap<object, Instance["contacts"]>();
const hashes = new Map<string, number>();

function nameOf({ name, texture }: any): string | undefined {
  return [name, texture?.key].map((each) => typeof each === "string" && each.trim().toLowerCase()).find((each) => things.has(each as string)) || undefined;
}

function namedIn(list: Drawn[]): Map<object, Instance> {
  const found = new Map<object, Instance>();
  for (const drawn of list) {
    const { object, root, alpha } = drawn;
    const name = alpha > 0.1 && !found.has(object) && nameOf(object);
    const world = name && (root === object || found.get(root)?.name !== name) && worldBox(object);
    if (!world || !areaOf(world)) continue;
    const at = centreOf(world);
    const before = instances.get(object);
    // A card that turns over has no width for a frame, and keeps its contacts.
    const fresh = { mark: 0, changedAt: 0, origin: at, heading: { x: 0, y: 0 }, contacts: contactsOf.get(object) ?? new Map() };
    contactsOf.set(object, fresh.contacts);
    const speed = before ? Math.hypot(at.x - before.at.x, at.y - before.at.y) : 0;
    found.set(object, { ...(before?.name === name ? before : fresh), name, at, speed, box: onScreen(drawn, world) });
  }
  return found;
}

/** Physics parts two bodies before the frame is drawn, so a contact may show as a small gap. */
function reachOf({ box, speed }: Instance): Box {
  const margin = 1 + Math.min(speed, 16 * unit());
  return { left: box.left - margin, top: box.top - margin, right: box.right + margin, bottom: box.bottom + margin };
}

function contactOf(name: string, other: string) {
  return (things.get(name)!.contacts[other] ??= { began: [], last: 0, removed: false, bounced: false });
}

function touch(instance: Instance, other: string): void {
  const { frame } = report;
  const [known, contact] = [instance.contacts.get(other), contactOf(instance.name, other)];
  const goesOn = known && known.to >= frame - 1;
  instance.contacts.set(other, { from: goesOn ? known.from : frame, to: frame });
  if (!goesOn && contact.began.at(-1) !== frame && contact.began.length < MAX_CONTACTS) contact.began.push(frame);
  contact.last = frame;
}

/** Those of the last frame count too: what is hit may be gone before it is drawn. */
function findContacts(now: Map<object, Instance>): void {
  const reaches = new Map<string, [object, Instance, Box][]>([...things.keys()].map((name) => [name, []]));
  for (const [object, instance] of now) reaches.get(instance.name)!.push([object, instance, reachOf(instance)]);
  for (const [object, before] of instances) {
    if (isGone(before, now.get(object))) reaches.get(before.name)!.push([object, before, reachOf(before)]);
  }
  const meet = (a: Box, b: Box) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
  const tip = finger && { left: finger.x, top: finger.y, right: finger.x, bottom: finger.y };
  for (const [name, ours] of reaches) {
    for (const [object, instance, reach] of ours) {
      if (tip && meet(reach, tip)) touch(instance, FINGER);
      for (const [other, theirs] of reaches) {
        if (other === name && !SETUP.self_touching.includes(name)) continue;
        if (theirs.some((each) => each[0] !== object && meet(reach, each[2]))) touch(instance, other);
      }
    }
  }
}

/** Destroyed, hidden, or put somewhere else to be used again. */
function isGone(before: Instance, now?: Instance): boolean {
  return now?.name !== before.name || now.speed > 2 * before.speed + 0.9 * Math.min(widthOf(before.box), heightOf(before.box));
}

function lately({ contacts }: Instance, frames: number): string[] {
  return [...contacts].filter(([, { to }]) => report.frame - to <= frames).map(([other]) => other);
}

function watchThings(list: Drawn[]): void {
  const now = namedIn(list);
  findContacts(now);
  const gone = [...instances].filter(([object, before]) => isGone(before, now.get(object)));
  // At an ending, a scene may take everything with it.
  for (const [, instance] of report.ending && gone.length > 2 ? [] : gone) {
    for (const other of lately(instance, EFFECT_FRAMES)) contactOf(instance.name, other).removed = true;
  }
  for (const [object, instance] of now) follow(instance, instances.get(object), object);
  if (report.ending?.frame === report.frame) countLeft(now);
  instances = now;
}

function countLeft(now: Map<object, Instance>): void {
  const wasHit = ({ contacts }: Instance, since: number, until: number) =>
    [...contacts.values()].some(({ from }) => from > Math.max(since, 4) && from <= until);
  for (const [name, thing] of things) {
    const all = [...instances].filter(([, instance]) => instance.name === name);
    const stay = all.flatMap(([object]) => now.get(object) ?? []);
    const gone = all.filter(([object]) => !now.has(object)).map(([, instance]) => instance);
    const since = report.frame - 2 * EFFECT_FRAMES;
    // One that has been hit may still be fading, or be stopped before it can.
    thing.left = stay.filter((each) => !wasHit(each, since, each.changedAt) && !wasHit(each, report.frame - 2, Infinity)).length;
    // Those that went with their scene were not cleared.
    const cleared = gone.filter((each) => wasHit(each, since, Infinity)).length;
    if (gone.length > 1) thing.left += gone.length - cleared;
  }
}

function follow(instance: Instance, before: Instance | undefined, object: any): void {
  const { name, at, origin, box, heading } = instance;
  const thing = things.get(name)!;
  thing.moved ||= Math.hypot(at.x - origin.x, at.y - origin.y) > 8 * unit();
  const edge = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom);
  if (edge < 0.05 * Math.max(innerWidth, innerHeight) + instance.speed) thing.last_at_edge = report.frame;
  for (const axis of before ? (["x", "y"] as const) : []) {
    const way = Math.sign(Math.round(10 * (at[axis] - before!.at[axis])));
    if (way && way === -heading[axis]) for (const other of lately(instance, 3)) contactOf(name, other).bounced = true;
    heading[axis] = way || heading[axis];
  }
  const mark = [at.x, at.y, widthOf(box), heightOf(box), ...appearanceOf(object)].reduce(mixed, 0);
  if (mark !== instance.mark) Object.assign(instance, { mark, changedAt: report.frame });
  hashes.set(name, mixed(hashes.get(name) ?? 0, mark));
}

const mixed = (hash: number, value: number) => (Math.imul(hash, 31) + Math.round(value)) | 0;

function appearanceOf(object: any): number[] {
  const { angle = 0, alpha = 1, visible, fillColor = 0, strokeColor = 0, tintTopLeft = 0, flipX, text = "", frame } = object;
  const words = `${text}${text ? "" : (frame?.texture?.key ?? "") + (frame?.name ?? "")}`;
  const inner = object.type === "Container" ? object.list.flatMap(appearanceOf) : [];
  const letters = Array.from(words, (letter) => letter.codePointAt(0)!);
  return [angle, alpha * 10, +visible, fillColor, strokeColor, tintTopLeft, +!!flipX, ...letters, ...inner];
}

/** Roughly, since a pile looks like one. */
const placeOf = ({ at }: Instance) => `${Math.round(at.x / 4 / unit())} ${Math.round(at.y / 4 / unit())}`;

/** Adds to each thing's trace and, if asked, counts those whose pixels can be seen. */
function sampleThings(looks: boolean): void {
  const least = MIN_THING * unit() ** 2;
  for (const [name, thing] of things) {
    const all = [...instances].filter(([, instance]) => instance.name === name);
    const inView = all.filter(([, { box }]) => areaOf(overlap(box, screenBox())) >= least);
    const { x, y } = centreOf(overlap(inView[0]?.[1].box ?? screenBox(), screenBox()));
    thing.trace.push([report.frame, hashes.get(name) ?? 0, Math.round(x), Math.round(y)]);
    thing.named = Math.max(thing.named, all.length);

    // In a level that scrolls, the others come into view in their turn.
    if (thing.seen && passes.some(([, , camera]) => camera.scrollX || camera.scrollY)) {
      const places = all.filter(([, { box }]) => areaOf(box) >= least).map(([, instance]) => placeOf(instance));
      thing.seen = Math.max(thing.seen, new Set(places).size);
    }
    const hoped = Math.min(inView.length, SETUP.things[name]);
    const isWorthALook = thing.seen < hoped && (!thing.seen || hoped === SETUP.things[name]);
    if (!looks || !isWorthALook || !isDue(`thing ${name} ${hoped === SETUP.things[name]}`)) continue;
    const [whole, without] = [wholePicture(), picture(all.map(([object]) => object))];
    const seen = inView.filter(([, { box }]) => differing(whole, without, box) >= least);
    thing.seen = Math.max(thing.seen, new Set(seen.map(([, instance]) => placeOf(instance))).size);
  }
}
