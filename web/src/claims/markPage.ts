import type { Translations } from "../i18n";
import { type Checked, verdictOf } from "./claim";
import { mark } from "./mark";
import MARKS from "./marks.css?inline";
import PAGE from "./page.css?inline";

/** A copy of a web page whose marks work by CSS alone. Parsing it runs and loads nothing. */
export function markPage(html: string, checked: Checked, t: Translations["claims"]) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const [element, claim] of mark(page.body, checked)) {
    element.dataset.verdict = verdictOf(claim, t);
    element.tabIndex = -1; // A tap gives it the focus.
  }
  page.head.append(Object.assign(page.createElement("style"), { textContent: MARKS + PAGE }));
  const doctype = page.doctype ? new XMLSerializer().serializeToString(page.doctype) : "";
  return doctype + page.documentElement.outerHTML;
}
