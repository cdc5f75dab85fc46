import { memo, type Ref } from "react";
import { useTranslations } from "../i18n";
import { type Claim, isUnsupported } from "./claim";

const MAX_LISTED = 50;

type Props = { claims: Claim[]; marks: Map<HTMLElement, Claim>; ref: Ref<HTMLElement> };

/** The unsupported claims in text that is not drawn, such as the end of a very long file. */
export const Unmarked = memo(function Unmarked({ claims, marks, ref }: Props) {
  const t = useTranslations().claims;
  const marked = new Set(marks.values());
  const missing = claims.filter((claim) => isUnsupported(claim) && !marked.has(claim));
  if (!missing.length) return null;
  return (
    <section ref={ref} className="unmarked">
      <h3>{t.unmarked(missing.length)}</h3>
      <ul>
        {missing.slice(0, MAX_LISTED).map((claim) => (
          <li key={`${claim.kind} ${claim.start}`}>
            {claim.context}
            <p className="muted">
              <b>{claim.text}</b> {claim.reason}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
});
