import { VisuallyHidden } from "react-aria";
import { ToggleButton } from "react-aria-components";
import type { Schema } from "../api/client";
import { useWords } from "../i18n";
import { StatusMark } from "../ui/StatusMark";
import { type Lane, lanesOf } from "./lanes";
import { MARKS } from "./status";

type Step = Schema["StepView"];
type Props = { steps: Step[]; selected: string | null; onSelect: (step: string | null) => void };

/** The order runs down the left. On the right, a line joins the steps that share a session. */
export function StepGraph({ steps, selected, onSelect }: Props) {
  const t = useWords().tasks;
  const lanes = lanesOf(steps);
  const shared = lanes.filter((lane) => lane.steps.length > 1);
  const rowOf = (id?: string) => steps.findIndex((step) => step.id === id);
  const hue = (lane: Lane) => (shared.includes(lane) ? `hue-${shared.indexOf(lane) % 3}` : "");
  return (
    <section aria-label={t.steps}>
      <h2>{t.steps}</h2>
      <ol className="graph">
        {steps.map((step, row) => (
          <li key={step.id} className={step.chain ? "chained" : undefined}>
            <span className="spine">
              <StatusMark status={MARKS[step.status]} />
            </span>
            <ToggleButton
              className="node"
              isSelected={step.id === selected}
              onChange={(on) => onSelect(on ? step.id : null)}
            >
              <b>{step.id}</b>
              {lanes
                .filter((lane) => lane.steps.includes(step.id))
                .map((lane) => (
                  <Session key={lane.sessions[0]} lane={lane} step={step} hue={hue(lane)} />
                ))}
              <Caption step={step} />
            </ToggleButton>
            {shared.map((lane) => (
              <span key={lane.sessions[0]} className={`lane ${hue(lane)}`}>
                {row > rowOf(lane.steps[0]) && row <= rowOf(lane.steps.at(-1)) && (
                  <i className="up" />
                )}
                {row >= rowOf(lane.steps[0]) && row < rowOf(lane.steps.at(-1)) && (
                  <i className="down" />
                )}
                {lane.steps.includes(step.id) && <i className="stop" />}
              </span>
            ))}
          </li>
        ))}
      </ol>
      {shared.length > 0 && <small className="muted">{t.legend}</small>}
    </section>
  );
}

function Session({ lane, step, hue }: { lane: Lane; step: Step; hue: string }) {
  const t = useWords().tasks;
  const others = lane.steps.filter((id) => id !== step.id);
  return (
    <span className={`badge session ${hue}`}>
      {lane.sessions.length > 1 ? t.sessions(lane.sessions.length) : lane.sessions[0]}
      {others.length > 0 && (
        <VisuallyHidden elementType="span"> {t.sharedWith(others)}</VisuallyHidden>
      )}
    </span>
  );
}

function Caption({ step }: { step: Step }) {
  const t = useWords().tasks;
  const facts = [
    step.status !== "failed" && t.status[step.status],
    step.failed > 0 && t.failures(step.failed),
    step.scope === "item" && t.perItem,
    step.is_guard && t.guard,
    step.chain && t.inChain(step.chain),
    step.resumes_session && step.status === "pending" && t.willResume,
  ];
  return <small className="muted">{facts.filter(Boolean).join(" · ")}</small>;
}
