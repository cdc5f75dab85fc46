import { Calculator, Check, TriangleAlert } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { useTranslations } from "../i18n";
import type { Claim } from "./claim";

const ICONS = { quoted: Check, computed: Calculator, unsupported: TriangleAlert };
const GAP = 6;

/** A claim's verdict, under its mark or above it. It scrolls with the text. */
export function SourceTip({ claim, anchor }: { claim: Claim; anchor: HTMLElement }) {
  const t = useTranslations().claims;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tip = ref.current!;
    const [at, box] = [anchor.getBoundingClientRect(), tip.offsetParent!.getBoundingClientRect()];
    const fits = at.bottom + GAP + tip.offsetHeight < innerHeight;
    const left = Math.min(at.left - box.left, box.width - tip.offsetWidth);
    tip.style.left = `${Math.max(left, 0)}px`;
    tip.style.top = `${(fits ? at.bottom + GAP : at.top - GAP - tip.offsetHeight) - box.top}px`;
    anchor.toggleAttribute("data-shown", true);
    return () => anchor.removeAttribute("data-shown");
  }, [anchor]);
  const Icon = ICONS[claim.status];
  return (
    <div ref={ref} role="tooltip" className={`source-tip ${claim.status}`}>
      <strong>
        <Icon />
        {t.status[claim.status]}
      </strong>
      {claim.reason && <p>{claim.reason}</p>}
      {claim.source && <p>{claim.source}</p>}
      {anchor.matches(":focus-visible") && <p className="muted">{t.keys}</p>}
    </div>
  );
}
