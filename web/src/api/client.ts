import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema";
import { authorization, token } from "./token";

export type Schema = components["schemas"];

/** The server answered, and said no. Any other error means that it did not answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

export const api = createClient<paths>();
api.use({
  onRequest: ({ request }) => request.headers.set("Authorization", authorization()),
  async onResponse({ response }) {
    if (response.status === 401) token.set("");
    if (response.ok) return;
    const problem: Schema["Problem"] = await response.json();
    throw new ApiError(response.status, problem.detail);
  },
});

/** An ApiError has been thrown by now, so there is data. */
export const dataOf = async <T>(answer: Promise<{ data?: T }>) => (await answer).data as T;

// The server may be on this machine, so the browser's being offline says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 3 && !(error instanceof ApiError),
    },
    mutations: { networkMode: "always" },
  },
});
