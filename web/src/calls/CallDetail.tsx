import { useTranslations } from "../i18n";
import type { ToolCall } from "../log/fold";
import { Arguments } from "./Arguments";

export function CallDetail({ of: { call, result } }: { of: ToolCall }) {
  const t = useTranslations();
  return (
    <div className="detail">
      <Arguments call={call} />
      {result && (
        <>
          <small className="muted">{t.chat.result}</small>
          <pre tabIndex={0}>{result.text}</pre>
        </>
      )}
    </div>
  );
}
