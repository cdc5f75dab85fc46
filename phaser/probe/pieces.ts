// Whether there is anything to play with: something that changes, takes taps or asks in words.

/** In pixels: a square with a side of eleven. */
const MIN_PIECE = 120;
/** What comes sooner after the first input is the start screen giving way. */
const START_FRAMES = 12;

/** What was seen, in words. */
let piece: Finding | null = null;
let lastLook: { bare: ImageData; afterInput: boolean } | undefined;
let firstInput = Infinity;

const takesTaps = ({ object }: Drawn) => object.input?.enabled;

/** A score is none, nor are instructions. */
function isPiece({ text, box, history }: Label): boolean {
  const { first, born, moved } = history;
  const wording = wordingOf(text);
  if (wording && (moved || wording !== wordingOf(first.text) || born > firstInput + START_FRAMES)) return true;
  const isSum = (text.match(FIGURE)?.length ?? 0) > 1 && !/\d\s*[/:]\s*\d/.test(text);
  return isSum && text !== first.text && Math.abs(centreOf(box).y / innerHeight - 0.5) < 0.35;
}

function watchPieces(list: Drawn[], labels: Label[]): void {
  if (hasHadInput && firstInput > report.frame) {
    firstInput = report.frame;
    retries.delete("pieces");
  }
  if (piece || report.state?.phase !== "playing") return;
  const words = labels.filter((label) => isPiece(label) && isDue(`piece ${patternOf(label.text)}`));
  if (!isDue("pieces") && !(words.length && textLooks++ < MAX_TEXT_LOOKS)) return;

  const least = MIN_PIECE * unit() ** 2;
  const bare = picture(labels.map(({ object }) => object));
  const changed = lastLook?.afterInput === hasHadInput ? differing(bare, lastLook.bare, screenBox()) : 0;
  lastLook = { bare, afterInput: hasHadInput };
  if (changed >= least) return void (piece = finding(`${changed} pixels that are not text had changed`));

  const readable = labels.some(isPiece) ? readLabels(labels, bare).find(isPiece) : undefined;
  if (readable) return void (piece = finding(`the text ${stringify(readable.text.slice(0, 40))} was part of the play`));

  // A start button alone is not enough, nor is a backdrop that takes every tap.
  const targets = list.filter((drawn) => takesTaps(drawn) && areaOf(boxOf(drawn) ?? screenBox()) < areaOf(screenBox()) / 2);
  const needed = report.frame > firstInput + START_FRAMES ? 1 : 2;
  if (targets.length < needed) return;
  const seen = visibleAmong(targets, least / 2).length;
  if (seen >= needed) piece = finding(`${seen} that take taps could be seen`);
}
