import { ListChecks } from "lucide-react";
import { Fragment } from "react";
import type { Schema } from "../api/client";
import { useTranslations } from "../i18n";
import type { Entry } from "../log/fold";

type Line = { says: string };
/** As much of the note as shows. The API's types leave a note's data open. */
type Note = { spec: Record<Schema["SpecLine"]["part"], Line | Line[]>; dropped: string[] };

const PARTS = ["things", "controls", "rules", "win", "lose"] as const;

export const isSpec = ({ event }: Entry) => event.type === "noted" && event.topic === "game.spec";

export function SpecCard({ entry }: { entry: Entry }) {
  const t = useTranslations().games;
  const { spec, dropped } = (entry.event as Schema["Noted"]).data as Note;
  const groups: [string, string[]][] = PARTS.map((part) => [
    t.parts[part],
    [spec[part]].flat().map((line) => line.says),
  ]);
  groups.push([t.dropped, dropped]);
  return (
    <article className="card spec" aria-label={t.spec}>
      <header>
        <ListChecks />
        <h2>{t.spec}</h2>
      </header>
      <dl>
        {groups.map(([title, lines]) => (
          <Fragment key={title}>
            {lines.length > 0 && <dt>{title}</dt>}
            {lines.map((says, index) => (
              <dd key={index}>{says}</dd>
            ))}
          </Fragment>
        ))}
      </dl>
      <small className="muted">{t.specNote}</small>
    </article>
  );
}
