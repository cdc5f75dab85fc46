import { explain, useWords } from "../i18n";

export function Failure({ error }: { error: Error | null }) {
  const t = useWords();
  return (
    error && (
      <p role="alert" className="error">
        {explain(error, t)}
      </p>
    )
  );
}
