import { useTranslations } from "../i18n";

export function Welcome() {
  const t = useTranslations().welcome;
  return (
    <div className="welcome column">
      <h2>{t.title}</h2>
      <p className="muted">{t.lead}</p>
    </div>
  );
}
