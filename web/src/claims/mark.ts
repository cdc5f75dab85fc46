/** Marks claims in text that is already drawn, whatever drew it. */
import { align, firstWhere, type Span } from "./align";
import type { Checked, Claim } from "./claim";

/** More would make the panel slow. */
const MAX_CHARS = 200_000;

const UNSEEN = "script, style, template, noscript, svg, select, textarea, [hidden]";

/** Gives each mark's claim. A claim has several marks if it crosses tags, and none if not drawn. */
export function mark(root: HTMLElement, { text, claims }: Checked) {
  const drawn = textsOf(root).filter(({ start }) => start < MAX_CHARS);
  // The file may have changed between the check and our reading it.
  const near = claims.filter((x) => x.end <= MAX_CHARS && text.startsWith(x.text, x.start));
  const pieces = drawn.map(({ node }) => node.data);
  const spans = align(text.slice(0, MAX_CHARS), near, pieces);
  const marks = new Map<HTMLElement, Claim>();
  // Quotations first, as they hold figures. Backwards, as a split node keeps only its start.
  for (const kind of ["quotation", "figure"]) {
    const texts = textsOf(root);
    for (let index = near.length; index--;) {
      const [claim, span] = [near[index]!, spans[index]];
      if (claim.kind !== kind || !span) continue;
      for (const element of wrap(texts, span)) {
        element.dataset.claim = claim.status;
        marks.set(element, claim);
      }
    }
  }
  return marks;
}

export function unmark(marks: Map<HTMLElement, Claim>) {
  for (const element of marks.keys()) element.replaceWith(...element.childNodes);
}

function textsOf(root: HTMLElement) {
  const texts: (Span & { node: Text })[] = [];
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let start = 0; walker.nextNode();) {
    const node = walker.currentNode as Text;
    if (node.parentElement!.closest(UNSEEN)) continue;
    texts.push({ node, start, end: (start += node.length) });
  }
  return texts;
}

function* wrap(texts: (Span & { node: Text })[], span: Span) {
  const first = firstWhere(texts, ({ end }) => end > span.start);
  const beyond = firstWhere(texts, ({ start }) => start >= span.end);
  for (const { node, start } of texts.slice(first, beyond)) {
    const [from, to] = [Math.max(span.start - start, 0), span.end - start];
    if (!node.data.slice(from, to).trim()) continue;
    if (to < node.length) node.splitText(to);
    const inside = node.splitText(from);
    const element = node.ownerDocument.createElement("mark");
    inside.replaceWith(element);
    element.append(inside);
    yield element;
  }
}
