import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import type { Run } from "../log/fold";
import { Disclosure } from "../ui/Disclosure";

const RUNGS = ["remind", "force", "do", "fail"] as const;

/** One for each guarantee and subject that has had to climb. */
export function laddersOf(run: Run) {
  const ladders = new Map<string, Schema["Climbed"][]>();
  for (const { event } of run.entries) {
    if (event.type !== "climbed") continue;
    const key = `${run.id} ${event.guarantee} ${event.subject}`;
    ladders.set(key, [...(ladders.get(key) ?? []), event]);
  }
  return [...ladders].map(([key, climbs]) => ({ key, agent: run.agent, climbs }));
}

export function Ladder({ agent, climbs }: { agent: string; climbs: Schema["Climbed"][] }) {
  const t = useTranslations().inspector;
  const last = climbs.at(-1)!;
  // A subject may be a file or a command, or only an id.
  const subject = /[0-9a-f]{12}$/.test(last.subject) ? "" : last.subject;
  const summary = (
    <>
      <span className="clip">
        <b>{last.guarantee}</b> {[agent, subject].filter(Boolean).join(" · ")}
      </span>
      <span className="reached">{t.rungs[last.rung]}</span>
      <span className="rungs" aria-hidden>
        {RUNGS.map((rung) => (
          <i key={rung} className={climbs.some((each) => each.rung === rung) ? rung : undefined} />
        ))}
      </span>
    </>
  );
  return (
    <Disclosure className="ladder" summary={summary}>
      <ol className="detail">
        {climbs.map(({ rung, reason }, index) => (
          <li key={index}>
            <b>{t.rungs[rung]}</b> {reason}
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
