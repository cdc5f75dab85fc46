import { TriangleAlert } from "lucide-react";
import { useTranslations } from "../i18n";

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  const title = useTranslations().chat.warnings(warnings.length);
  return (
    <div className="notice warnings" role="note" aria-label={title}>
      <TriangleAlert />
      <div>
        <strong>{title}</strong>
        <ul>
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </div>
    </div>
  );
}
