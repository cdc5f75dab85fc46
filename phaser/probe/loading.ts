// Loading takes real time. The clock stands still for it, so that every run sees the same frames.

let pending = 0;

function tracked<T>(work: Promise<T>): Promise<T> {
  pending++;
  return work.finally(() => pending--);
}

const slowCalls: [any, string[]][] = [
  [window, ["fetch", "createImageBitmap"]],
  [Response.prototype, ["json", "text", "blob", "arrayBuffer"]],
  [HTMLImageElement.prototype, ["decode"]],
  [FontFace.prototype, ["load"]],
  [FontFaceSet.prototype, ["load"]],
  [BaseAudioContext.prototype, ["decodeAudioData"]],
];
for (const [owner, names] of slowCalls) {
  for (const name of names) {
    owner[name] = new Proxy(owner[name], {
      apply: (call, self, values) => tracked(Reflect.apply(call, self, values) as Promise<unknown>),
    });
  }
}

const images = new Set<HTMLImageElement>();
const imageSource = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src")!;
Object.defineProperty(HTMLImageElement.prototype, "src", {
  set(this: HTMLImageElement, url: string) {
    images.add(this);
    for (const end of ["load", "error"]) this.addEventListener(end, () => images.delete(this));
    imageSource.set!.call(this, url);
  },
});

const sleep = () => new Promise((resume) => realTimeout(resume, 2));

/** Lets promises and queued events run, as they would between two real frames. */
const channel = new MessageChannel();
function yieldToTasks(): Promise<unknown> {
  return new Promise((resume) => {
    channel.port1.onmessage = resume;
    channel.port2.postMessage(null);
  });
}

function busyLoaders(game?: Phaser.Game): Phaser.Loader.LoaderPlugin[] {
  const loaders = (game?.scene.scenes ?? []).map((scene) => (scene.sys as any).load);
  return loaders.filter((loader) => loader?.isLoading());
}

/** Whether the browser is fetching or decoding something, which is sure to end. */
function isTransferring(game?: Phaser.Game): boolean {
  return pending + images.size > 0 || busyLoaders(game).some((loader) => loader.inflight.size);
}

function isLoading(game?: Phaser.Game): boolean {
  const loaders = busyLoaders(game);
  // A loader starts its next batch of files only when a frame tells it to.
  for (const loader of loaders) loader.update();
  return loaders.length > 0 || isTransferring(game);
}
