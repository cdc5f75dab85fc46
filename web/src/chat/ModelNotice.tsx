import { CircleAlert, Cpu } from "lucide-react";
import { Link } from "wouter";
import { useModel } from "../api/model";
import { useTranslations } from "../i18n";

/** Says what a first message will set off, or why it would be refused. */
export function ModelNotice() {
  const t = useTranslations().welcome;
  const { data: model } = useModel();
  return (
    <div className="model-notice column">
      {model && (model.problem || !model.model) && (
        <div className="notice">
          {model.problem ? <CircleAlert className="mark failed" /> : <Cpu />}
          <div>
            <strong>{model.problem ? t.problemTitle : t.localTitle}</strong>
            <p className="muted">{model.problem ?? t.local}</p>
            <Link href="/settings">{t.choose}</Link>
          </div>
        </div>
      )}
    </div>
  );
}
