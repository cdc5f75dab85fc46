import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, dataOf, queries } from "../api/client";

export const LISTED = 100;

/** Polled, as other tabs and the command line start conversations too. */
export const useListings = (search = "", limit = LISTED) =>
  useQuery({
    queryKey: ["conversations", search, limit],
    queryFn: ({ signal }) =>
      dataOf(api.GET("/api/conversations", { params: { query: { search, limit } }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: search ? false : 5000,
  });

export const refreshListings = () => queries.invalidateQueries({ queryKey: ["conversations"] });
