import type { Schema } from "../api/client";

/** Sessions that the same steps use. A task with fifty items has one lane for their fifty. */
export interface Lane {
  sessions: string[];
  steps: string[];
}

export function lanesOf(steps: Schema["StepView"][]): Lane[] {
  // A chain reports the sessions of the steps in it, but uses none itself.
  const users = steps.filter(({ id }) => !steps.some(({ chain }) => chain === id));
  const lanes = new Map<string, Lane>();
  for (const session of new Set(users.flatMap((step) => step.sessions))) {
    const ids = users.filter((step) => step.sessions.includes(session)).map((step) => step.id);
    const key = JSON.stringify(ids);
    lanes.set(key, { steps: ids, sessions: [...(lanes.get(key)?.sessions ?? []), session] });
  }
  return [...lanes.values()];
}
