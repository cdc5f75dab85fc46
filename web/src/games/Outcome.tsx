import { useMutation } from "@tanstack/react-query";
import { Button } from "react-aria-components";
import { api, type Schema } from "../api/client";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { StatusMark } from "../ui/StatusMark";
import { refreshStatus } from "./status";

type Props = { status: Schema["GameStatus"]; thrown: string | null };

/** What is known of the game as it is now. */
export function Outcome({ status: { outcome, verdict }, thrown }: Props) {
  const t = useTranslations().games;
  const { id, log } = useConversation();
  const check = useMutation({
    mutationFn: () => api.POST("/api/conversations/{id}/game/check", { params: { path: { id } } }),
    onSettled: refreshStatus,
  });
  const count = (status: Schema["Gate"]["status"]) =>
    verdict?.gates.filter((gate) => gate.status === status).length ?? 0;
  const mark = !verdict ? "queued" : verdict.passed ? "completed" : "failed";
  return (
    <>
      <div className={verdict ? "notice" : "notice warnings"}>
        <StatusMark status={check.isPending ? "running" : mark} />
        <div>
          <div role="status">
            <h3>{t.outcomes[outcome]}</h3>
            <p className="muted">
              {check.isPending
                ? t.checking
                : verdict
                  ? t.gateCounts(count("pass"), count("fail"), count("skipped"))
                  : t.noVerdict}
            </p>
          </div>
          {verdict?.reason && <p>{verdict.reason}</p>}
          {log.unfinished.length ? (
            <p className="muted">{t.writing}</p>
          ) : (
            <Button
              className={verdict ? "link" : "button"}
              isPending={check.isPending}
              onPress={() => check.mutate()}
            >
              {t.check}
            </Button>
          )}
          <ErrorMessage error={check.error} />
        </div>
      </div>
      {thrown !== null && (
        <div className="notice thrown" role="alert">
          <StatusMark status="failed" />
          <div>
            <strong>{t.error}</strong>
            <pre>{thrown}</pre>
          </div>
        </div>
      )}
    </>
  );
}
