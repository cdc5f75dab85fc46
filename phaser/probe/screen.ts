// What is on screen: Phaser's display list, and the pixels that it makes.

type Box = { left: number; top: number; right: number; bottom: number };

/** An object that the latest frame draws. */
interface Drawn {
  object: any;
  camera: Camera;
  /** Its own, times its containers'. */
  alpha: number;
  /** The outermost container that holds it, or itself. */
  root: any;
}

const MIN_ALPHA = 0.02;
/** Shades closer than this, out of 255, are not told apart at a glance. */
const MIN_CHANGE = 20;

const screenBox = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
const widthOf = (box: Box) => box.right - box.left;
const heightOf = (box: Box) => box.bottom - box.top;
const areaOf = (box: Box) => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));
const centreOf = (box: Box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

const overlap = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** The length that looks like one pixel, since the host fits a game of any size to the screen. */
function unit(): number {
  const side = Math.max(game!.scale.width, game!.scale.height);
  return Math.min(1, side / 400) * Math.max(1, side / 1280);
}

function displayList(): Drawn[] {
  const drawn: Drawn[] = [];
  function add(objects: any[], camera: Camera, outer: number, root?: any) {
    for (const object of objects) {
      const alpha = outer * (object.alpha ?? 1);
      if (!object.scene || !object.willRender(camera) || alpha < MIN_ALPHA) continue;
      drawn.push({ object, camera, alpha, root: root ?? object });
      if (object.type === "Container") add(object.list, camera, alpha, root ?? object);
      if (object.type === "Layer") add(object.list, camera, alpha);
    }
  }
  for (const [, children, camera] of passes) add(children, camera, camera.alpha);
  return drawn;
}

/** A Graphics has no bounds, so its body or the area that takes input speaks for it. */
function worldBox(object: any): Box | undefined {
  const bounds = object.getBounds?.();
  if (bounds?.width || bounds?.height) return bounds;
  const { body, input, x, y } = object;
  if (body?.width) return body;
  if (body?.bounds) {
    const { min, max } = body.bounds;
    return { left: min.x, top: min.y, right: max.x, bottom: max.y };
  }
  const area = input?.hitArea;
  if (area?.left === undefined) return;
  const [dx, dy] = [x - (object.displayOriginX ?? 0), y - (object.displayOriginY ?? 0)];
  return { left: dx + area.left, top: dy + area.top, right: dx + area.right, bottom: dy + area.bottom };
}

/** A camera's turn and shake are left out. */
function onScreen({ camera, root }: Drawn, world: Box): Box {
  const [midX, midY] = [camera.width * camera.originX, camera.height * camera.originY];
  const x = (at: number) => camera.x + midX + (at - camera.scrollX * root.scrollFactorX - midX) * camera.zoomX;
  const y = (at: number) => camera.y + midY + (at - camera.scrollY * root.scrollFactorY - midY) * camera.zoomY;
  return { left: x(world.left), top: y(world.top), right: x(world.right), bottom: y(world.bottom) };
}

function boxOf(drawn: Drawn): Box | undefined {
  if (drawn.object.type === "DOMElement") return drawn.object.node?.getBoundingClientRect();
  const world = worldBox(drawn.object);
  return world && onScreen(drawn, world);
}

let latest: { frame: number; pixels: ImageData } | undefined;

/** The latest frame's pixels, drawn at most once. */
function wholePicture(): ImageData {
  if (latest?.frame !== report.frame) latest = { frame: report.frame, pixels: picture([]) };
  return latest.pixels;
}

function picture(hidden: any[]): ImageData {
  const { width, height } = game!.canvas;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  for (const object of hidden) object.visible = false;
  reportingErrors(draw);
  for (const object of hidden) object.visible = true;
  pen.drawImage(game!.canvas, 0, 0);
  return pen.getImageData(0, 0, width, height);
}

/** Visits the offset of each pixel that is in the box and in the picture. */
function eachPixel({ width, height }: ImageData, box: Box, visit: (at: number) => void): void {
  const { left, top, right, bottom } = overlap(box, { left: 0, top: 0, right: width, bottom: height });
  for (let y = Math.ceil(top); y < bottom; y++) {
    for (let x = Math.ceil(left); x < right; x++) visit(4 * (y * width + x));
  }
}

/** How many pixels in the box differ by at least so much. */
function differing(a: ImageData, b: ImageData, box: Box, by = MIN_CHANGE): number {
  const [ours, theirs] = [a.data, b.data];
  const apart = (at: number) => Math.abs(ours[at] - theirs[at]) >= by;
  let count = 0;
  eachPixel(a, box, (at) => void (count += +(apart(at) || apart(at + 1) || apart(at + 2))));
  return count;
}

/** Those without which at least so many pixels would be different. Each must have a box. */
function visibleAmong(list: Drawn[], least: number): Drawn[] {
  const [whole, without] = [wholePicture(), picture(list.map(({ object }) => object))];
  return list.filter((drawn) => differing(whole, without, boxOf(drawn)!) >= least);
}

const retries = new Map<string, { due: number; gap: number }>();

/** Drawing is slow, so each look for the same thing waits longer than the last. */
function isDue(subject: string): boolean {
  const { due, gap } = retries.get(subject) ?? { due: 0, gap: 2 };
  if (report.frame >= due) retries.set(subject, { due: report.frame + gap, gap: gap * 2 });
  return report.frame >= due;
}
