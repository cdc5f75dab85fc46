// What tells the player of an ending, and what might start the game again.

/** The share of the screen from which a picture can be a message. */
const MIN_BANNER = 0.02;
const MAX_BUTTONS = 8;

const pictureName = ({ object }: Drawn) => `the picture ${object.texture.key} ${object.frame.name}`.replace(" __BASE", "");

function bannersIn(list: Drawn[]): Drawn[] {
  return list.filter((drawn) => {
    const box = ["Image", "Sprite"].includes(drawn.object.type) && boxOf(drawn);
    return box && areaOf(overlap(box, screenBox())) >= MIN_BANNER * areaOf(screenBox());
  });
}

function watchBanners(list: Drawn[]): void {
  for (const name of bannersIn(list).map(pictureName)) if (!firstSeen.has(name)) firstSeen.set(name, report.frame);
}

/** The words that can be read and the large pictures that can be seen, if they are new since a frame. */
function newsSince(frame: number): string[] {
  const list = displayList();
  const labels = labelsIn(list);
  const isNew = (name: string) => !!name && (firstSeen.get(name) ?? Infinity) > frame;
  const hasNews = ({ text }: Label) => isNew(wordingOf(text));
  const words = labels.some(hasNews) ? readLabels(labels).filter(hasNews) : [];
  const banners = bannersIn(list).filter((drawn) => isNew(pictureName(drawn)));
  const seen = banners.length ? visibleAmong(banners, MIN_PIECE) : [];
  return [...new Set([...words.map(({ text }) => stringify(text.slice(0, 80))), ...seen.map(pictureName)])];
}

/** Where a player might tap, topmost first, and the letters that Phaser listens for. */
function ways(): { taps: number[][]; letters: string[] } {
  const list = displayList();
  const latest = labelsIn(list).filter(({ history }) => history.born >= report.ending!.frame);
  const scenes = game!.scene.getScenes(true);
  // A zone takes taps, but is not drawn.
  const zones = scenes.flatMap(({ children, cameras }) =>
    children.list.filter(({ type }) => type === "Zone").map((object) => ({ object, root: object, camera: cameras.main, alpha: 1 })),
  );
  const buttons = [...zones, ...list].filter((drawn) => takesTaps(drawn) || drawn.object.type === "DOMElement");
  const taps = [...buttons.reverse().slice(0, MAX_BUTTONS), ...latest.reverse().slice(0, MAX_BUTTONS)]
    .flatMap((drawn) => boxOf(drawn) ?? [])
    .map((box) => overlap(box, screenBox()))
    .filter(areaOf)
    .map(centreOf);
  const letters = scenes.flatMap(({ input: { keyboard } }) => [
    ...(keyboard?.eventNames() ?? []).map((name) => String(name).replace(/^key(down|up)-/, "")),
    ...(keyboard?.keys ?? []).flatMap((key) => (key ? String.fromCharCode(key.keyCode) : [])),
  ]);
  return {
    taps: taps.map(({ x, y }) => [Math.round(x), Math.round(y)]),
    letters: letters.filter((name) => /^[A-Z]$/.test(name)).map((name) => name.toLowerCase()),
  };
}
