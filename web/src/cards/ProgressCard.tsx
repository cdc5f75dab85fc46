import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressBar } from "react-aria-components";
import { api } from "../api/client";
import { ArtifactRow } from "../artifacts/ArtifactRow";
import { gist } from "../calls/Arguments";
import { useChat } from "../conversation/context";
import { useWords, type Words } from "../i18n";
import type { Request, Run, Status } from "../log/fold";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { Markdown } from "../ui/Markdown";
import { StatusMark } from "../ui/StatusMark";
import { Excerpt } from "./Excerpt";

/** A result longer than this is cut to an excerpt. */
const SHORT = 240;

/** A sub-agent's run: queued, then its live step, then its result. */
export function ProgressCard({ run }: { run: Run }) {
  const t = useWords();
  const status = useChat().log.status(run);
  const { title } = run.delegated!;
  const answer = run.ending?.status === "completed" ? run.ending.answer : "";
  const stop = useMutation({
    mutationFn: () => api.POST("/api/cancel/{id}", { params: { path: { id: run.id } } }),
  });
  const action = !run.ending && (
    <IconButton icon={X} label={t.cards.stopTask} onPress={() => stop.mutate()} />
  );
  return (
    <Frame title={title} status={status} action={action}>
      {status === "queued" && <p className="step">{t.cards.queued}</p>}
      {status === "running" && <Step run={run} />}
      {status === "failed" && <p className="error">{run.ending?.reason}</p>}
      {run.cardflow && answer.length > SHORT ? (
        <Excerpt title={title} text={answer} />
      ) : (
        answer && <Markdown text={answer} />
      )}
      {[...run.artifacts].map((path) => (
        <ArtifactRow key={path} path={path} />
      ))}
      <Failure error={stop.error} />
    </Frame>
  );
}

/** The top-level run's own card. It is there from the moment of sending, before there is a run. */
export function WorkingCard({ run, request }: { run?: Run; request?: Request }) {
  const t = useWords().cards;
  const names = run ? [] : (request?.attachments.map((file) => file.name) ?? []);
  const preparing = run?.signal?.type === "progress";
  const title = preparing ? t.preparing : names.length ? t.reading(names) : t.working;
  return (
    <Frame title={title} status={run ? "running" : "queued"}>
      {run && <Step run={run} />}
    </Frame>
  );
}

type FrameProps = { title: string; status: Status; action?: ReactNode; children: ReactNode };

function Frame({ title, status, action, children }: FrameProps) {
  const t = useWords();
  return (
    <article className="card" aria-label={title}>
      <header>
        <StatusMark status={status} />
        <h2 className="clip" title={title}>
          {title}
        </h2>
        <span className={`badge ${status}`}>{t.status[status]}</span>
        {action}
      </header>
      {children}
    </article>
  );
}

function Step({ run }: { run: Run }) {
  const t = useWords().cards;
  const { signal } = run;
  if (signal?.type !== "progress" || !signal.total) {
    return (
      <p className="step clip" aria-live="off">
        {stepOf(run, t)}
      </p>
    );
  }
  const amount = t.megabytes(megabytes(signal.done), megabytes(signal.total));
  return (
    <ProgressBar
      className="download"
      aria-label={signal.label}
      value={signal.done}
      maxValue={signal.total}
    >
      <span className="clip">{signal.label}</span>
      <span>{amount}</span>
      <div className="track">
        <div style={{ width: `${(100 * signal.done) / signal.total}%` }} />
      </div>
    </ProgressBar>
  );
}

function stepOf(run: Run, t: Words["cards"]) {
  const [using] = run.calls.values();
  if (run.signal)
    return run.signal.type === "retry" ? t.retrying(run.signal.reason) : run.signal.label;
  if (using) return `${t.using(using.call.name)} ${gist(using.call)}`;
  return run.draft ? t.writing(run.draft.length) : t.thinking;
}

const megabytes = (bytes: number) => Math.round(bytes / 1e6).toLocaleString();
