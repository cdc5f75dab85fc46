import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { useConversation } from "../conversation/context";
import { refreshInbox } from "../conversation/inbox";
import type { Card } from "../log/fold";

/** A card's answer, which counts from the moment that the server has accepted it. */
export function useAnswer(card: Card) {
  const { id, answers } = useConversation();
  const path = { id, card: card.asked.card };
  const { mutate, isPending, error } = useMutation({
    mutationFn: (answer: string) =>
      api.POST("/api/conversations/{id}/cards/{card}", { params: { path }, body: { answer } }),
    onSettled: refreshInbox,
  });
  const answer = card.open ? answers.get(path.card) : card.answer;
  const open = card.open && answer === undefined;
  return {
    answer,
    open,
    error: open ? error : null,
    submit: (text: string) => isPending || mutate(text),
  };
}
