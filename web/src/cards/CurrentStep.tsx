import { ProgressBar } from "react-aria-components";
import { firstArgument } from "../calls/parse";
import { useTranslations, type Translations } from "../i18n";
import type { Run } from "../log/fold";

export function CurrentStep({ run }: { run: Run }) {
  const t = useTranslations().cards;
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

function stepOf(run: Run, t: Translations["cards"]) {
  const [using] = run.calls.values();
  if (run.signal)
    return run.signal.type === "retry" ? t.retrying(run.signal.reason) : run.signal.label;
  if (using) return `${t.using(using.call.name)} ${firstArgument(using.call)}`;
  return run.draft ? t.writing(run.draft.length) : t.thinking;
}

const megabytes = (bytes: number) => Math.round(bytes / 1e6).toLocaleString();
