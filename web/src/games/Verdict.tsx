import { Blocks } from "lucide-react";
import { Fragment } from "react";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { Evidence, Thumbnail } from "./Screenshot";

const BADGES = {
  pass: "completed",
  shown: "completed",
  fail: "failed",
  failed: "failed",
  skipped: "plain",
  not_checkable: "plain",
};

export function Verdict({ passed, gates, spec, kit, screenshots, version }: Schema["Verdict"]) {
  const t = useTranslations().games;
  const labels = new Map(Object.entries(t.gates));
  const layers = [...new Set(gates.map((gate) => gate.layer))];
  // In a game that fails, a failed line may be a fault and not the kit's limit.
  const leftOut = passed ? spec.filter((line) => line.status === "failed") : [];
  return (
    <>
      {kit && (
        <div className="notice warnings" role="note">
          <Blocks />
          <div>
            <strong>{t.kit(kit)}</strong>
            {leftOut.length > 0 && <p>{t.leftOut}</p>}
            <ul>
              {leftOut.map(({ says }, index) => (
                <li key={index}>{says}</li>
              ))}
            </ul>
          </div>
        </div>
      )}
      {spec.length > 0 && (
        <>
          <h4>{t.spec}</h4>
          <ul className="findings">
            {spec.map(({ part, says, status, evidence }, index) => (
              <li key={index} className={status}>
                <p>
                  <b>{says}</b> <span className="muted tag">{t.parts[part]}</span>
                </p>
                <span className={`badge ${BADGES[status]}`}>{t.lineStatus[status]}</span>
                <Evidence text={evidence} version={version} />
              </li>
            ))}
          </ul>
        </>
      )}
      {screenshots.length > 0 && (
        <>
          <h4>{t.screenshots}</h4>
          <div className="thumbnails">
            {screenshots.map((path) => (
              <Thumbnail key={path} path={path} version={version} />
            ))}
          </div>
        </>
      )}
      {layers.map((layer) => (
        <Fragment key={layer}>
          <h4>{t.layers[layer]}</h4>
          <ul className="findings">
            {gates
              .filter((gate) => gate.layer === layer)
              .map(({ name, status, evidence }) => (
                <li key={name} className={status}>
                  <p>
                    <b>{labels.get(name) ?? name}</b>{" "}
                    {labels.has(name) && <code className="muted tag">{name}</code>}
                  </p>
                  <span className={`badge ${BADGES[status]}`}>{t.status[status]}</span>
                  <Evidence text={evidence} version={version} />
                </li>
              ))}
          </ul>
        </Fragment>
      ))}
    </>
  );
}
