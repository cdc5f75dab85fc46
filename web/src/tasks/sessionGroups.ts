import type { Schema } from "../api/client";

/** Sessions that the same steps use. A task with fifty items has one group for their fifty. */
export interface SessionGroup {
  sessions: string[];
  steps: string[];
}

export function sessionGroupsOf(steps: Schema["StepView"][]): SessionGroup[] {
  // A chain reports the sessions of the steps in it, but uses none itself.
  const users = steps.filter(({ id }) => !steps.some(({ chain }) => chain === id));
  const groups = new Map<string, SessionGroup>();
  for (const session of new Set(users.flatMap((step) => step.sessions))) {
    const ids = users.filter((step) => step.sessions.includes(session)).map((step) => step.id);
    const key = JSON.stringify(ids);
    groups.set(key, { steps: ids, sessions: [...(groups.get(key)?.sessions ?? []), session] });
  }
  return [...groups.values()];
}
