import type { Schema } from "../api/client";
import type { Translations } from "../i18n";
import type { Span } from "./align";

/** A figure or a quotation, with its verdict. */
export type Claim = Omit<Schema["Claim"], "start"> & Span & { kind: "figure" | "quotation" };

/** A file's text, and its claims in order. */
export type Checked = { text: string; claims: Claim[] };

export function checked(text: string, { figures, quotations }: Schema["Verification"]): Checked {
  const all = [
    ...quotations.map((claim) => ({ ...claim, kind: "quotation" as const })),
    ...figures.map((claim) => ({ ...claim, kind: "figure" as const })),
  ].sort((a, b) => a.start - b.start);
  // The server counts code points, and an emoji is two of JavaScript's units.
  let [points, units] = [0, 0];
  const claims = all.map((claim) => {
    for (; points < claim.start; points++) units += text.codePointAt(units)! > 0xffff ? 2 : 1;
    return { ...claim, start: units, end: units + claim.text.length };
  });
  return { text, claims };
}

export const isUnsupported = (claim: Claim) => claim.status === "unsupported";

export const verdictOf = (claim: Claim, t: Translations["claims"]) =>
  [t.status[claim.status], claim.reason, claim.source].filter(Boolean).join("\n");
