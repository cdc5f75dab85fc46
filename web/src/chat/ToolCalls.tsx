import { Wrench } from "lucide-react";
import { CallDetail } from "../calls/CallDetail";
import { firstArgument } from "../calls/parse";
import { useTranslations } from "../i18n";
import type { Status, ToolCall } from "../log/fold";
import { Disclosure } from "../ui/Disclosure";
import { StatusMark } from "../ui/StatusMark";

export function ToolCalls({ calls }: { calls: ToolCall[] }) {
  const t = useTranslations();
  const names = [...new Set(calls.map(({ call }) => call.name))].join(", ");
  return (
    <Disclosure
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
          <Disclosure
            key={each.call.id}
            summary={
              <>
                <StatusMark status={statusOf(each)} label={t.status[statusOf(each)]} />
                <span className="clip">
                  <b>{each.call.name}</b> {firstArgument(each.call)}
                </span>
              </>
            }
          >
            <CallDetail of={each} />
          </Disclosure>
        ))}
      </div>
    </Disclosure>
  );
}

function statusOf({ open, result }: ToolCall): Status {
  if (result) return result.error ? "failed" : "completed";
  return open ? "running" : "cancelled";
}
