import "./inspector.css";
import type { Schema } from "../api/client";
import { useWords } from "../i18n";
import { dollars } from "../i18n/dollars";
import type { Log, Run } from "../log/fold";
import { spentBy } from "../log/spending";
import { Fold } from "../ui/Fold";
import { ACTORS, Timeline } from "./Timeline";

const RUNGS = ["remind", "force", "do", "fail"] as const;

export function Inspector({ log }: { log: Log }) {
  const t = useWords().inspector;
  const runs = [...log.runs.values()];
  const { replies, input, output, cost } = spentBy(runs);
  const figures = [
    [t.modelCalls, replies.toLocaleString()],
    [t.toolCalls, log.calls.size.toLocaleString()],
    [t.tokens, `${input.toLocaleString()} / ${output.toLocaleString()}`],
    [t.cost, cost === null ? t.unknown : dollars(cost)],
  ];
  const ladders = runs.flatMap(laddersOf);
  return (
    <div className="inspector">
      <dl className="figures">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <h3>{t.guarantees}</h3>
      {!ladders.length && <p className="muted">{t.noneClimbed}</p>}
      {ladders.map(({ key, ...ladder }) => (
        <Ladder key={key} {...ladder} />
      ))}
      <h3>
        {t.timeline}
        {ACTORS.map((actor) => (
          <small key={actor} className={`legend ${actor}`}>
            {t.actors[actor]}
          </small>
        ))}
      </h3>
      {runs
        .filter((run) => !run.delegated)
        .map((run) => (
          <Timeline key={run.id} log={log} run={run} />
        ))}
    </div>
  );
}

/** One for each guarantee and subject that has had to climb. */
function laddersOf(run: Run) {
  const ladders = new Map<string, Schema["Climbed"][]>();
  for (const { event } of run.entries) {
    if (event.type !== "climbed") continue;
    const key = `${run.id} ${event.guarantee} ${event.subject}`;
    ladders.set(key, [...(ladders.get(key) ?? []), event]);
  }
  return [...ladders].map(([key, climbs]) => ({ key, agent: run.agent, climbs }));
}

function Ladder({ agent, climbs }: { agent: string; climbs: Schema["Climbed"][] }) {
  const t = useWords().inspector;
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
    <Fold className="ladder" summary={summary}>
      <ol className="detail">
        {climbs.map(({ rung, reason }, index) => (
          <li key={index}>
            <b>{t.rungs[rung]}</b> {reason}
          </li>
        ))}
      </ol>
    </Fold>
  );
}
