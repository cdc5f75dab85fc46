import type { Run } from "./fold";

/** One unknown price makes the cost unknown. */
export function spentBy(runs: Run[]) {
  const spent = { replies: 0, input: 0, output: 0, cost: 0 as number | null };
  for (const { event } of runs.flatMap((run) => run.entries)) {
    if (event.type !== "replied" && event.type !== "consulted") continue;
    const { input_tokens, output_tokens, cost_usd } = event.reply.usage;
    spent.replies += 1;
    spent.input += input_tokens;
    spent.output += output_tokens;
    spent.cost = spent.cost === null || cost_usd == null ? null : spent.cost + cost_usd;
  }
  return spent;
}
