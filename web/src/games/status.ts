import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, dataOf, queryClient } from "../api/client";
import { useConversation } from "../conversation/context";
import { lastCheck } from "./checks";

export const refreshStatus = () => queryClient.invalidateQueries({ queryKey: ["game-status"] });

/** Asked again after each check and run, and when the user comes back, perhaps from an editor. */
export function useStatus() {
  const { id, log } = useConversation();
  useEffect(() => {
    addEventListener("focus", refreshStatus);
    return () => removeEventListener("focus", refreshStatus);
  }, []);
  return useQuery({
    queryKey: ["game-status", id, lastCheck(log)?.position, log.unfinished.length],
    queryFn: () =>
      dataOf(api.GET("/api/conversations/{id}/game/status", { params: { path: { id } } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
