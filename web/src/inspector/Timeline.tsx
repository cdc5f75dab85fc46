import type { ReactNode } from "react";
import type { Schema } from "../api/client";
import { CallDetail } from "../calls/CallDetail";
import { firstArgument } from "../calls/parse";
import { useTranslations, type Translations } from "../i18n";
import { dollars } from "../i18n/dollars";
import type { Entry, Log, Run } from "../log/fold";
import { usageOf } from "../log/usage";
import { Disclosure } from "../ui/Disclosure";
import { StatusMark } from "../ui/StatusMark";
import { ForkButton } from "./ForkButton";

export const ACTORS = ["model", "harness", "user"] as const;

interface Step {
  actor: (typeof ACTORS)[number];
  label: string;
  preview?: string;
  figures?: string;
  failed?: boolean;
  detail: ReactNode;
  /** The event that completes it, if that is a later one. */
  end?: Entry["event"];
}

/** A run's steps in order, with each sub-agent's where it was started. */
export function Timeline({ log, run }: { log: Log; run: Run }) {
  const t = useTranslations();
  const status = log.status(run);
  const { input, output, cost } = usageOf([run]);
  const elapsed = (run.entries.at(-1)?.at ?? 0) - (run.entries[0]?.at ?? 0);
  return (
    <section className="run">
      <h4>
        <StatusMark status={status} label={t.status[status]} />
        <span className="clip">{run.agent}</span>
        <small>{figures(elapsed, input, output, cost)}</small>
      </h4>
      <ol>
        {run.entries.flatMap(({ event, position }) =>
          event.type === "delegated" ? (
            <li key={position}>
              <Timeline log={log} run={log.runs.get(event.child)!} />
            </li>
          ) : (
            stepsOf(event, run, log, t.inspector).map((step, index) => (
              <Row
                key={`${position}.${index}`}
                {...step}
                at={() => endOf(run, step.end ?? event)}
              />
            ))
          ),
        )}
      </ol>
    </section>
  );
}

/** A fork from a run's last step keeps its ending too. */
function endOf({ entries }: Run, event: Entry["event"]) {
  const index = entries.findIndex((entry) => entry.event === event);
  return entries[entries[index + 1]?.event.type === "ended" ? index + 1 : index]!.position;
}

function Row({ actor, label, preview, figures, failed, detail, at }: Step & { at: () => number }) {
  const t = useTranslations();
  const summary = (
    <>
      <i role="img" aria-label={t.inspector.actors[actor]} />
      <span className="clip">
        <b>{label}</b> {preview?.slice(0, 120)}
      </span>
      {failed && <StatusMark status="failed" label={t.status.failed} />}
      <small>{figures}</small>
    </>
  );
  return (
    <li className={`step-row ${actor}`}>
      <Disclosure summary={summary}>
        {detail}
        <ForkButton at={at} />
      </Disclosure>
    </li>
  );
}

function stepsOf(event: Entry["event"], run: Run, log: Log, t: Translations["inspector"]): Step[] {
  const text = (actor: Step["actor"], label: string, words: string): Step => ({
    actor,
    label,
    preview: words,
    detail: (
      <div className="detail">
        <pre tabIndex={0}>{words}</pre>
      </div>
    ),
  });
  const reply = (label: string, { reply, seconds }: Schema["Replied"] | Schema["Consulted"]) => ({
    ...text("model", label, `${reply.text}\n\n${reply.model}`.trim()),
    preview: reply.text,
    figures: figures(
      seconds,
      reply.usage.input_tokens,
      reply.usage.output_tokens,
      reply.usage.cost_usd,
    ),
  });
  const tool = (call: Schema["Call"]): Step => {
    const made = log.calls.get(call.id!)!;
    return {
      actor: made.byHarness ? "harness" : "model",
      label: call.name,
      preview: firstArgument(call),
      figures: made.result && duration(made.result.seconds),
      failed: made.result?.error,
      detail: <CallDetail of={made} />,
      end: made.result,
    };
  };

  switch (event.type) {
    case "requested": {
      const words = [event.text, ...event.attachments.map((file) => file.name)].join("\n").trim();
      if (!run.delegated) return [text("user", t.requested, words)];
      // Only a guarantee labels what it starts.
      const byHarness = Object.keys(run.delegated.labels ?? {}).length > 0;
      return [text(byHarness ? "harness" : "model", t.task, words)];
    }
    case "replied":
      return [reply(t.replied, event), ...event.reply.calls.map(tool)];
    case "consulted":
      return [reply(t.consulted(event.subject), event)];
    case "called":
      return [tool(event.call)];
    case "told":
      return [text("harness", t.told, event.text)];
    case "said":
      return [text("harness", t.said, event.text)];
    case "climbed":
      return [text("harness", t.rungs[event.rung], `${event.guarantee}: ${event.reason}`)];
    case "asked":
      return [text("harness", t.asked, event.title)];
    case "answered":
      return [text("user", t.answered, event.answer)];
    case "warned":
      return event.warnings.length
        ? [text("harness", t.warned, event.warnings.join("\n"))]
        : [text("harness", t.notWarned, event.subject)];
    case "compacted":
      return [text("harness", t.compacted, event.summary)];
    case "fell_back":
      return [text("harness", t.fellBack(event.fallback), event.reason)];
    case "halted":
      return [text("harness", t.halted, event.reason)];
    default:
      return [];
  }
}

const duration = (seconds: number) =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;

function figures(seconds: number, input: number, output: number, cost?: number | null) {
  const tokens = `${input.toLocaleString()} / ${output.toLocaleString()}`;
  return [tokens, cost && dollars(cost), duration(seconds)].filter(Boolean).join(" · ");
}
