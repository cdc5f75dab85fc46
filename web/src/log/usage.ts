import type { Run } from "./fold";

/** One unknown price makes the cost unknown. */
export function usageOf(runs: Run[]) {
  const usage = { replies: 0, input: 0, output: 0, cost: 0 as number | null };
  for (const { event } of runs.flatMap((run) => run.entries)) {
    if (event.type !== "replied" && event.type !== "consulted") continue;
    const { input_tokens, output_tokens, cost_usd } = event.reply.usage;
    usage.replies += 1;
    usage.input += input_tokens;
    usage.output += output_tokens;
    usage.cost = usage.cost === null || cost_usd == null ? null : usage.cost + cost_usd;
  }
  return usage;
}
