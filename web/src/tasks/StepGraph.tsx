import { VisuallyHidden } from "react-aria";
import { ToggleButton } from "react-aria-components";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { StatusMark } from "../ui/StatusMark";
import { type SessionGroup, sessionGroupsOf } from "./sessionGroups";
import { MARKS } from "./TaskStatus";

type Step = Schema["StepView"];
type Props = { steps: Step[]; selected: string | null; onSelect: (step: string | null) => void };

/** The order runs down the left. On the right, a line joins the steps that share a session. */
export function StepGraph({ steps, selected, onSelect }: Props) {
  const t = useTranslations().tasks;
  const groups = sessionGroupsOf(steps);
  const shared = groups.filter((group) => group.steps.length > 1);
  const rowOf = (id?: string) => steps.findIndex((step) => step.id === id);
  const hue = (group: SessionGroup) =>
    shared.includes(group) ? `hue-${shared.indexOf(group) % 3}` : "";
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
              {groups
                .filter((group) => group.steps.includes(step.id))
                .map((group) => (
                  <Session key={group.sessions[0]} group={group} step={step} hue={hue(group)} />
                ))}
              <Caption step={step} />
            </ToggleButton>
            {shared.map((group) => (
              <span key={group.sessions[0]} className={`session-line ${hue(group)}`}>
                {row > rowOf(group.steps[0]) && row <= rowOf(group.steps.at(-1)) && (
                  <i className="up" />
                )}
                {row >= rowOf(group.steps[0]) && row < rowOf(group.steps.at(-1)) && (
                  <i className="down" />
                )}
                {group.steps.includes(step.id) && <i className="stop" />}
              </span>
            ))}
          </li>
        ))}
      </ol>
      {shared.length > 0 && <small className="muted">{t.legend}</small>}
    </section>
  );
}

function Session({ group, step, hue }: { group: SessionGroup; step: Step; hue: string }) {
  const t = useTranslations().tasks;
  const others = group.steps.filter((id) => id !== step.id);
  return (
    <span className={`badge session ${hue}`}>
      {group.sessions.length > 1 ? t.sessions(group.sessions.length) : group.sessions[0]}
      {others.length > 0 && (
        <VisuallyHidden elementType="span"> {t.sharedWith(others)}</VisuallyHidden>
      )}
    </span>
  );
}

function Caption({ step }: { step: Step }) {
  const t = useTranslations().tasks;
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
