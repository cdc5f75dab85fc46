import { Wrench } from "lucide-react";
import { gist } from "../calls/Arguments";
import { CallDetail } from "../calls/CallDetail";
import { useWords } from "../i18n";
import type { Status, ToolCall } from "../log/fold";
import { Fold } from "../ui/Fold";
import { StatusMark } from "../ui/StatusMark";

export function ToolCalls({ calls }: { calls: ToolCall[] }) {
  const t = useWords();
  const names = [...new Set(calls.map(({ call }) => call.name))].join(", ");
  return (
    <Fold
      className="tools"
      summary={
        <>
          <Wrench />
          <span className="clip">
            {t.chat.tools(calls.length)} · {names}
          </span>
        </>
      }
    >
      <div className="calls">
        {calls.map((each) => (
          <Fold
            key={each.call.id}
            summary={
              <>
                <StatusMark status={statusOf(each)} label={t.status[statusOf(each)]} />
                <span className="clip">
                  <b>{each.call.name}</b> {gist(each.call)}
                </span>
              </>
            }
          >
            <CallDetail of={each} />
          </Fold>
        ))}
      </div>
    </Fold>
  );
}

function statusOf({ open, result }: ToolCall): Status {
  if (result) return result.error ? "failed" : "completed";
  return open ? "running" : "cancelled";
}
