import "./inspector.css";
import { useTranslations } from "../i18n";
import { dollars } from "../i18n/dollars";
import type { Log } from "../log/fold";
import { usageOf } from "../log/usage";
import { Ladder, laddersOf } from "./Ladder";
import { ACTORS, Timeline } from "./Timeline";

export function Inspector({ log }: { log: Log }) {
  const t = useTranslations().inspector;
  const runs = [...log.runs.values()];
  const { replies, input, output, cost } = usageOf(runs);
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
