import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, dataOf, queryClient } from "../api/client";

export const PAGE_SIZE = 100;

/** Polled, as other tabs and the command line start conversations too. */
export const useConversations = (search = "", limit = PAGE_SIZE) =>
  useQuery({
    queryKey: ["conversations", search, limit],
    queryFn: ({ signal }) =>
      dataOf(api.GET("/api/conversations", { params: { query: { search, limit } }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: search ? false : 5000,
  });

export const refreshConversations = () =>
  queryClient.invalidateQueries({ queryKey: ["conversations"] });
