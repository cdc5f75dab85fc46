import { List } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { dollars } from "../i18n/dollars";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";
import { PageBar } from "../ui/PageBar";
import { Warnings } from "../ui/Warnings";
import { StepApproval } from "./StepApproval";
import { StepGraph } from "./StepGraph";
import { TaskActions, RetryButton } from "./TaskActions";
import { TaskLog } from "./TaskLog";
import { TaskStatus } from "./TaskStatus";
import { useTask } from "./useTask";

type Props = { view: Schema["TaskView"] };

export function TaskPage({ id }: { id: string }) {
  const t = useTranslations();
  const [, navigate] = useLocation();
  const { view, pieces, cards, connection, error } = useTask(id);
  const [step, setStep] = useState<string | null>(null);
  return (
    <main className="page">
      <PageBar title={view?.task.name ?? t.tasks.title}>
        <IconButton icon={List} label={t.tasks.all} onPress={() => navigate("/")} />
      </PageBar>
      <div className="tasks task">
        <ErrorMessage error={error} />
        {view && (
          <>
            <Overview view={view} />
            {view.warnings.length > 0 && <Warnings warnings={view.warnings} />}
            {view.approvals.map(({ card: id }) => {
              const card = cards.get(id);
              return card && <StepApproval key={id} view={view} card={card} />;
            })}
            <div className="task-work">
              <div>
                <StepGraph steps={view.steps} selected={step} onSelect={setStep} />
                {view.items.length > 1 && <Items view={view} />}
              </div>
              <TaskLog view={view} pieces={pieces} step={step} onShowAll={() => setStep(null)} />
            </div>
          </>
        )}
      </div>
      {connection === "lost" && (
        <p role="status" className="connection-state">
          {t.chat.lost}
        </p>
      )}
    </main>
  );
}

function Overview({ view }: Props) {
  const t = useTranslations().tasks;
  const { project, workflow, cycle, usage, goal, reason } = view.task;
  const tokens = usage.input_tokens + usage.output_tokens;
  const facts = [
    `${project} / ${workflow}`,
    cycle && t.cycle(cycle),
    tokens && t.tokens(tokens),
    usage.cost_usd && dollars(usage.cost_usd),
  ];
  return (
    <div className="overview">
      <div>
        <p role="status">
          <TaskStatus task={view.task} />
          {reason && <small>{reason}</small>}
        </p>
        {goal && <p className="goal">{goal}</p>}
        <small className="muted">{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <TaskActions view={view} />
    </div>
  );
}

function Items({ view: { task, items } }: Props) {
  const t = useTranslations().tasks;
  return (
    <section className="task-items">
      <h2>{t.items(task.finished_items, task.total_items)}</h2>
      <ul>
        {items.map(({ id, path, status, reason }) => (
          <li key={id}>
            <div>
              <b>{path}</b>
              <small className="muted">{[status, reason].filter(Boolean).join(" · ")}</small>
            </div>
            <RetryButton task={task} item={id} name={path} />
          </li>
        ))}
      </ul>
    </section>
  );
}
