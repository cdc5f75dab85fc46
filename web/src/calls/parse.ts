import type { Schema } from "../api/client";

/** The first text among the arguments: a path, a query or a command. */
export function firstArgument(call: Schema["Call"]) {
  const first = Object.values(parseArguments(call) ?? {}).find(
    (value) => typeof value === "string",
  );
  return first?.slice(0, 120) ?? "";
}

export function parseArguments(call: Schema["Call"]): Record<string, unknown> | null {
  try {
    const value = JSON.parse(call.arguments);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null; // A model's arguments need not be JSON.
  }
}
