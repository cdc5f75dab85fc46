import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, dataOf, queryClient, type Schema } from "../api/client";
import { useLog } from "../log/useLog";

/** A busy step's output is fetched in batches, this far apart. */
const BATCH_MS = 200;

interface Snapshot {
  view: Schema["TaskView"];
  pieces: Schema["LogPiece"][];
  /** It knows of all that happened up to here. */
  position: number;
}

/** The server folds a task. Its event stream only tells us when to ask again. */
export function useTask(id: string) {
  const { log, connection } = useLog(id);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["task", id],
    queryFn: ({ signal }) => fetchTask(id, log.position, signal),
    // A worker that dies leaves no event.
    refetchInterval: 10_000,
  });
  const behind = data && !error && !isFetching && data.position < log.position;
  useEffect(() => {
    if (!behind) return;
    const timer = setTimeout(refetch, BATCH_MS);
    return () => clearTimeout(timer);
  }, [behind, data, refetch]);
  return { view: data?.view, pieces: data?.pieces ?? [], cards: log.cards, connection, error };
}

export const refreshTask = () => queryClient.invalidateQueries({ queryKey: ["task"] });

async function fetchTask(id: string, position: number, signal: AbortSignal): Promise<Snapshot> {
  const known = queryClient.getQueryData<Snapshot>(["task", id])?.pieces ?? [];
  const [path, query] = [{ id }, { after: known.at(-1)?.position }];
  const [view, fresh] = await Promise.all([
    dataOf(api.GET("/api/tasks/{id}", { params: { path }, signal })),
    dataOf(api.GET("/api/tasks/{id}/log", { params: { path, query }, signal })),
  ]);
  return { view, pieces: known.concat(fresh), position };
}
