import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; children: ReactNode; className?: string };

/** What it holds is rendered only while it is open, as a long log has thousands. */
export function Disclosure({ summary, children, className = "" }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details className={`disclosure ${className}`} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>
        {summary}
        <ChevronRight className="chevron" />
      </summary>
      {open && children}
    </details>
  );
}
