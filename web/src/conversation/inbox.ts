import { useQuery } from "@tanstack/react-query";
import { api, dataOf, queryClient } from "../api/client";
import type { Log } from "../log/fold";

const POLL_MS = 1500;

/** The messages and answers that the server has accepted, and that no run has taken yet. */
export const useInbox = (id: string | undefined, log: Log) =>
  useQuery({
    queryKey: ["inbox", id],
    queryFn: () =>
      dataOf(api.GET("/api/conversations/{id}/inbox", { params: { path: { id: id! } } })),
    enabled: Boolean(id),
    // For what another tab sends.
    refetchInterval: log.unfinished.length ? POLL_MS : false,
    gcTime: 0,
  });

export const refreshInbox = () => queryClient.invalidateQueries({ queryKey: ["inbox"] });
