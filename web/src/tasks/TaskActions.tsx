import { useMutation } from "@tanstack/react-query";
import { Pause, Play, RotateCcw, SkipForward, X } from "lucide-react";
import { Button } from "react-aria-components";
import { api, type Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { Confirmation } from "../ui/Confirmation";
import { ErrorMessage } from "../ui/ErrorMessage";
import { refreshTask } from "./useTask";

type Task = Schema["TaskSummary"];

const isAtWork = ({ status }: Task) => status === "running" || status === "waiting";
const hasEnded = ({ status }: Task) => ["completed", "failed", "cancelled"].includes(status);

/** Only what the task's status allows. Where it has several items, each has its own Retry. */
export function TaskActions({ view: { task, items, unknown } }: { view: Schema["TaskView"] }) {
  const t = useTranslations().tasks;
  const atWork = isAtWork(task);
  // One button for both, so that the keyboard's focus stays on it.
  const toggle = useAction(atWork ? "/api/tasks/{id}/pause" : "/api/tasks/{id}/resume", task.id);
  const cancel = useAction("/api/tasks/{id}/cancel", task.id);
  const retryFailed = useAction("/api/tasks/{id}/retry", task.id);
  const rerun = useChoice(task.id, "rerun");
  const skip = useChoice(task.id, "skip");
  const mustChoose = unknown.length > 0 && !hasEnded(task);
  return (
    <div>
      {mustChoose && <p>{t.unknown([...new Set(unknown.map((run) => run.step))])}</p>}
      <div className="actions">
        {task.status === "failed" && task.failed_steps > 0 && (
          <Button
            className="button primary"
            isPending={retryFailed.isPending}
            onPress={() => retryFailed.mutate()}
          >
            <Play />
            {t.retryFailed}
          </Button>
        )}
        {items.length === 1 && <RetryButton task={task} item={items[0]!.id} name={task.name} />}
        {!hasEnded(task) && (
          <>
            <Button
              className={atWork ? "button" : "button primary"}
              isPending={toggle.isPending || rerun.isPending}
              onPress={() => (mustChoose ? rerun : toggle).mutate()}
            >
              {atWork ? <Pause /> : <Play />}
              {atWork
                ? t.pause
                : task.status === "created"
                  ? t.start
                  : mustChoose
                    ? t.rerun
                    : t.resume}
            </Button>
            {mustChoose && (
              <Button className="button" isPending={skip.isPending} onPress={() => skip.mutate()}>
                <SkipForward />
                {t.skip}
              </Button>
            )}
            <Confirmation
              trigger={
                <Button className="button">
                  <X />
                  {t.cancel}
                </Button>
              }
              question={t.cancelTitle}
              subject={task.name}
              warning={t.cancelWarning}
              yes={t.cancelYes}
              no={t.back}
              action={cancel}
            />
          </>
        )}
      </div>
      <ErrorMessage error={toggle.error ?? rerun.error ?? skip.error ?? retryFailed.error} />
    </div>
  );
}

export function RetryButton({ task, item, name }: { task: Task; item: string; name: string }) {
  const t = useTranslations().tasks;
  const retry = useAction("/api/items/{id}/retry", item);
  if (isAtWork(task) || task.status === "created") return null;
  return (
    <Confirmation
      trigger={
        <Button className="button" aria-label={t.retryNamed(name)}>
          <RotateCcw />
          {t.retry}
        </Button>
      }
      question={t.retryTitle}
      subject={name}
      warning={t.retryWarning}
      yes={t.retry}
      no={t.back}
      action={retry}
    />
  );
}

type Route = `/api/tasks/{id}/${"pause" | "resume" | "cancel" | "retry"}` | "/api/items/{id}/retry";

const useAction = (route: Route, id: string) =>
  useMutation({
    mutationFn: () => api.POST(route, { params: { path: { id } } }),
    onSettled: refreshTask,
  });

const useChoice = (id: string, unknown: "rerun" | "skip") =>
  useMutation({
    mutationFn: () =>
      api.POST("/api/tasks/{id}/resume", { params: { path: { id }, query: { unknown } } }),
    onSettled: refreshTask,
  });
