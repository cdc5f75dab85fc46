import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useReducer, useState, useSyncExternalStore } from "react";
import { api, dataOf, ApiError, type Schema } from "../api/client";
import { Log } from "./fold";

export type Connection = "open" | "lost" | "gone";

const RETRY_MS = 1000;

/** Follows a conversation's log. The log changes in place, and the caller is rendered again. */
export function useLog(id: string | undefined) {
  const [log] = useState(() => new Log());
  const [connection, setConnection] = useState<Connection>("open");
  const [, render] = useReducer((count: number) => count + 1, 0);
  // A browser has six connections to a server for all its tabs, so hidden tabs give theirs up.
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);

  useEffect(() => {
    if (!id || hidden) return;
    const leaving = new AbortController();
    let frame = 0;
    const paint = () => {
      frame = 0;
      render();
    };
    const changed = () => (frame ||= requestAnimationFrame(paint));
    void follow(id, log, changed, setConnection, leaving.signal);
    return () => leaving.abort();
  }, [id, hidden, log]);

  return { log, connection };
}

async function follow(
  id: string,
  log: Log,
  changed: () => void,
  setConnection: (connection: Connection) => void,
  signal: AbortSignal,
) {
  while (!signal.aborted) {
    try {
      if (!log.position) {
        // One answer is much quicker than thousands of messages.
        const history = api.GET("/api/log/{id}", { params: { path: { id } }, signal });
        for (const entry of await dataOf(history)) log.apply(entry);
        changed();
      }
      const params = { path: { id }, query: { after: log.position } };
      const body = await dataOf(
        api.GET("/api/conversations/{id}/events", { params, signal, parseAs: "stream" }),
      );
      setConnection("open");
      log.forgetSignals();
      const messages = body!
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .getReader();
      for (let next; !(next = await messages.read()).done; changed()) {
        const item: Schema["Entry"] | Schema["Live"] = JSON.parse(next.value.data);
        if (item.type === "entry") log.apply(item);
        if (item.type === "live") log.applySignal(item);
      }
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return setConnection("gone");
    }
    if (!signal.aborted) setConnection("lost");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function onVisibilityChange(changed: () => void) {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}
