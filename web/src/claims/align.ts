/** Where a place in a file's text is on screen. The two have the same words in other markup. */
import diff from "@jest/diff-sequences";

export type Span = { start: number; end: number };
type Word = Span & { text: string };

// Chinese has no spaces, and a tag may come between any two characters.
const WORD = /\p{N}+|\p{sc=Han}|(?:(?!\p{sc=Han})\p{L})+/gu;

/**
 * For each span of `source`, its span in the joined `drawn`, if it is there. It goes by all the
 * words around it, so each of two equal numbers finds its own.
 */
export function align(source: string, spans: Span[], drawn: string[]): (Span | undefined)[] {
  const [from, to, shown] = [wordsOf([source]), wordsOf(drawn), drawn.join("")];
  const partners = pair(from, to);
  const edges = spans.map(({ start, end }) => ({
    first: firstWhere(from, (word) => word.end > start),
    last: firstWhere(from, (word) => word.start >= end) - 1,
  }));
  const wanted = new Set(edges.flatMap(({ first, last }) => [first, last]));

  /** In "3. 3 shops" only one 3 is drawn as text, and the diff may have paired the list's. */
  function partnerOf(index: number) {
    if (partners[index]) return partners[index];
    for (const step of [-1, 1]) {
      let near = index;
      while (from[near] && !partners[near]) near += step;
      if (from[near]?.text === from[index]?.text && !wanted.has(near)) return partners[near];
    }
  }

  return spans.map((span, index) => {
    const { first, last } = edges[index]!;
    const [head, tail] = first <= last ? [partnerOf(first), partnerOf(last)] : [];
    if (!head || !tail) return undefined;
    // Signs such as $ and % are no words, and come along if they are drawn.
    const before = source.slice(span.start, from[first]!.start);
    const after = source.slice(from[last]!.end, span.end);
    return {
      start: head.start - (shown.endsWith(before, head.start) ? before.length : 0),
      end: tail.end + (shown.startsWith(after, tail.end) ? after.length : 0),
    };
  });
}

/** For each word of `from`, the same word in `to`, by their longest common subsequence. */
function pair(from: Word[], to: Word[]) {
  // A diff takes the square of what differs, so words that cannot match are left out first.
  const [a, b] = [sharedWith(to, from), sharedWith(from, to)];
  const partners = new Map<Word, Word>();
  diff(
    a.length,
    b.length,
    (i, j) => a[i]!.text === b[j]!.text,
    (length, i, j) => {
      while (length--) partners.set(a[i + length]!, b[j + length]!);
    },
  );
  return from.map((word) => partners.get(word));
}

function sharedWith(others: Word[], words: Word[]) {
  const known = new Set(others.map((word) => word.text));
  return words.filter((word) => known.has(word.text));
}

/** No word runs from one piece into the next, as they may be two cells. */
function wordsOf(pieces: string[]) {
  const words: Word[] = [];
  let at = 0;
  for (const piece of pieces) {
    for (const { 0: text, index } of piece.matchAll(WORD))
      words.push({ text, start: at + index, end: at + index + text.length });
    at += piece.length;
  }
  return words;
}

/** By bisection. The length, if `holds` is true of none. */
export function firstWhere<T>(sorted: T[], holds: (item: T) => boolean) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(sorted[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}
