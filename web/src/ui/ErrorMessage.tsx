import { errorText, useTranslations } from "../i18n";

export function ErrorMessage({ error }: { error: Error | null }) {
  const t = useTranslations();
  return (
    error && (
      <p role="alert" className="error">
        {errorText(error, t)}
      </p>
    )
  );
}
