import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import { useDateFormatter } from "react-aria";
import { Link } from "wouter";
import { api, dataOf } from "../api/client";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { PageBar } from "../ui/PageBar";
import { TaskStatus } from "./TaskStatus";

const COMMANDS = 'surefoot apply -f workflow.yaml\nsurefoot task create --goal "…"';

export function TaskList() {
  const t = useTranslations().tasks;
  const dates = useDateFormatter({ dateStyle: "medium", timeStyle: "short" });
  // Polled, as the command line and triggers create them.
  const { data: tasks, error } = useQuery({
    queryKey: ["tasks"],
    queryFn: ({ signal }) => dataOf(api.GET("/api/tasks", { signal })),
    refetchInterval: 3000,
  });
  return (
    <main className="page">
      <PageBar title={t.title} />
      <div className="tasks">
        <div className="column">
          <ErrorMessage error={error} />
          {tasks?.length === 0 && (
            <div className="no-tasks">
              <Workflow />
              <h2>{t.noneTitle}</h2>
              <p className="muted">{t.none}</p>
              <pre>{COMMANDS}</pre>
              <small className="muted">{t.noneExample}</small>
            </div>
          )}
          <ul className="task-list">
            {tasks?.map((task) => (
              <li key={task.id}>
                <Link href={`/${task.id}`} className="card">
                  <header>
                    <h2 className="clip">{task.name}</h2>
                    <TaskStatus task={task} />
                  </header>
                  {task.goal && <p className="clip">{task.goal}</p>}
                  <small className="muted">
                    {task.project} / {task.workflow} ·{" "}
                    {dates.format(new Date(task.created_at * 1000))}
                  </small>
                </Link>
              </li>
            ))}
          </ul>
        </div>
      </div>
    </main>
  );
}
