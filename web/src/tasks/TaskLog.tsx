import { useState } from "react";
import { Button } from "react-aria-components";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { useAutoScroll } from "../ui/useAutoScroll";

type Piece = Schema["LogPiece"];

interface Props {
  view: Schema["TaskView"];
  pieces: Piece[];
  /** Show only this step's. */
  step: string | null;
  onShowAll: () => void;
}

/** How many pieces show at first, and how many more on request. */
const PAGE = 500;

export function TaskLog({ view, pieces, step, onShowAll }: Props) {
  const t = useTranslations().tasks;
  const [shown, setShown] = useState(PAGE);
  const scroller = useAutoScroll(step);
  const within = [step, ...view.steps.filter(({ chain }) => chain === step).map(({ id }) => id)];
  const wanted = step ? pieces.filter((piece) => within.includes(piece.step)) : pieces;
  const title = step ? t.logOf(step) : t.log;
  const heading = (first: Piece) => {
    const run = view.runs.find(({ id }) => id === first.run);
    const item = view.items.length > 1 && view.items.find(({ id }) => id === run?.item)?.path;
    return [first.step, item, run && run.cycle > 1 && t.cycle(run.cycle)]
      .filter(Boolean)
      .join(" · ");
  };
  return (
    <section className="task-log">
      <header>
        <h2>{title}</h2>
        {step && (
          <Button className="link" onPress={onShowAll}>
            {t.wholeLog}
          </Button>
        )}
      </header>
      <div ref={scroller} role="log" aria-label={title} aria-live="off" tabIndex={0}>
        <div>
          {wanted.length > shown && (
            <Button className="link" onPress={() => setShown(shown + PAGE)}>
              {t.earlier}
            </Button>
          )}
          {wanted.length === 0 && <p className="muted">{t.noOutput}</p>}
          {byRun(wanted.slice(-shown)).map((group) => (
            <div key={group[0].position}>
              {group[0].step && <h3>{heading(group[0])}</h3>}
              <pre>
                {group.map(({ stream, text }, index) => (
                  <span key={index} className={stream}>
                    {uncoloured(text)}
                  </span>
                ))}
              </pre>
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}

/** In the order of time, so runs that work side by side take turns. */
function byRun(pieces: Piece[]) {
  const groups: [Piece, ...Piece[]][] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (last?.[0].run === piece.run) last.push(piece);
    else groups.push([piece]);
  }
  return groups;
}

const uncoloured = (text: string) => text.replace(/\x1b\[[\d;?]*[a-z]/gi, "");
