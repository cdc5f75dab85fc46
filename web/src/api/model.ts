import { useQuery } from "@tanstack/react-query";
import { api, dataOf } from "./client";

export const useModel = () =>
  useQuery({ queryKey: ["model"], queryFn: () => dataOf(api.GET("/api/model")) });
