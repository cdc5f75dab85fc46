import { useMutation } from "@tanstack/react-query";
import { api, type Schema } from "../api/client";
import { Approval } from "../cards/ApprovalCard";
import { useTranslations } from "../i18n";
import type { Card } from "../log/fold";
import { refreshTask } from "./useTask";

export function StepApproval({ view, card }: { view: Schema["TaskView"]; card: Card }) {
  const t = useTranslations();
  const path = { id: view.task.id, card: card.asked.card };
  const { mutate, isPending, error } = useMutation({
    mutationFn: (answer: string) =>
      api.POST("/api/conversations/{id}/cards/{card}", { params: { path }, body: { answer } }),
    onSettled: refreshTask,
  });
  // A CLI asks in the step's own run, and our agent in a child of it.
  const { run, call, asked } = card;
  const own = view.runs.find(({ id }) => id === run.id);
  const above = view.runs.find(({ id }) => id === run.parent);
  let title = asked.title;
  if (own) title = t.tasks.asks(own.step);
  else if (above && call) title = t.cards.asks(above.step, call.name);
  return (
    <Approval
      title={title}
      card={card}
      open
      error={error}
      submit={(answer) => isPending || mutate(answer)}
    />
  );
}
