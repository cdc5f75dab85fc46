import { useRef, useState } from "react";
import { api, dataOf } from "../api/client";
import { refreshInbox, useInbox } from "../conversation/inbox";
import type { Log, Message } from "../log/fold";

/**
 * Sends messages, and knows those that are not in the log yet. A message is on its way, then in
 * the server's inbox, then in the log, and each shows only until the next has it.
 */
export function useOutbox(id: string | undefined, log: Log, onStart: (id: string) => void) {
  const { data: inbox } = useInbox(id, log);
  const events = inbox?.events ?? [];
  const taken = log.messages.filter((position) => position > (inbox?.after ?? 0)).length;
  const stored = events.filter((event) => event.type === "requested").slice(taken);
  const known = log.messages.length + stored.length;

  const [sent, setSent] = useState<{ number: number; message: Message }[]>([]);
  const inFlight = sent.filter(({ number }) => number > known);
  // One at a time, so that they keep their order and only the first starts a conversation.
  const last = useRef(Promise.resolve(id));

  async function send(message: Message) {
    const mine = { number: known + inFlight.length + 1, message };
    setSent([...inFlight, mine]);
    const before = last.current;
    const posted = before.then((conversation) => post(conversation, message));
    last.current = posted.catch(() => before);
    try {
      const conversation = await posted;
      if (!(await before)) onStart(conversation);
      void refreshInbox();
    } catch (error) {
      setSent((all) =>
        all
          .filter((each) => each !== mine)
          .map((each) => (each.number > mine.number ? { ...each, number: each.number - 1 } : each)),
      );
      throw error;
    }
  }

  return {
    send,
    pending: [...stored, ...inFlight.map(({ message }) => message)],
    answers: new Map(events.flatMap((e) => (e.type === "answered" ? [[e.card, e.answer]] : []))),
  };
}

async function post(id: string | undefined, { text, attachments }: Message) {
  const ids = (areTemplates: boolean) =>
    attachments.filter((file) => file.is_template === areTemplates).map((file) => file.id);
  const body = {
    text,
    attachments: ids(false),
    templates: ids(true),
    formats: [],
    must_pass: [],
    protect: [],
    check_network: false,
  };
  const receipt = await dataOf(
    id
      ? api.POST("/api/conversations/{id}/messages", { params: { path: { id } }, body })
      : api.POST("/api/conversations", { body }),
  );
  return receipt.conversation;
}
