/** How the status of a task or a step looks. */
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import type { Mark } from "../ui/StatusMark";

type Status = Schema["TaskSummary"]["status"] | Schema["StepView"]["status"];

export const MARKS: Record<Status, Mark> = {
  created: "queued",
  pending: "queued",
  running: "running",
  waiting: "waiting",
  paused: "paused",
  interrupted: "paused",
  skipped: "cancelled",
  succeeded: "completed",
  completed: "completed",
  failed: "failed",
  cancelled: "cancelled",
};

/** A workflow may overlook a failed step, so even a task that is done says how many there were. */
export function TaskStatus({ task }: { task: Schema["TaskSummary"] }) {
  const t = useTranslations().tasks;
  return (
    <>
      <span className={`badge ${MARKS[task.status]}`}>{t.status[task.status]}</span>
      {task.failed_steps > 0 && (
        <span className="badge failed">{t.failedSteps(task.failed_steps)}</span>
      )}
    </>
  );
}
