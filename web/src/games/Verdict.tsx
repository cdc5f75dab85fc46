import { Fragment } from "react";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { StatusMark } from "../ui/StatusMark";

const MARKS = { pass: "completed", fail: "failed", skipped: "cancelled" } as const;

export function Verdict({ passed, gates, reason }: Schema["Verdict"]) {
  const t = useTranslations().games;
  const layers = [...new Set(gates.map((gate) => gate.layer))];
  const passes = gates.filter((gate) => gate.status === "pass").length;
  return (
    <section className="verdict" aria-label={t.verdict}>
      <div className="notice">
        <StatusMark status={passed ? "completed" : "failed"} />
        <div>
          <h3>{passed ? t.passed : t.failed}</h3>
          <p className="muted">{t.gatesPassed(passes, gates.length)}</p>
          {reason && <p>{reason}</p>}
        </div>
      </div>
      {layers.map((layer) => (
        <Fragment key={layer}>
          <h4>{t.layers[layer]}</h4>
          <ul>
            {gates
              .filter((gate) => gate.layer === layer)
              .map(({ name, status, evidence }) => (
                <li key={name}>
                  <b>{name}</b>
                  <span className={`badge ${MARKS[status]}`}>{t.status[status]}</span>
                  <small className="muted">{evidence}</small>
                </li>
              ))}
          </ul>
        </Fragment>
      ))}
    </section>
  );
}
