import { Check, CircleAlert, CircleDashed, CircleSlash, Hand, LoaderCircle } from "lucide-react";
import type { Status } from "../log/fold";

const ICONS = {
  queued: CircleDashed,
  running: LoaderCircle,
  waiting: Hand,
  completed: Check,
  failed: CircleAlert,
  cancelled: CircleSlash,
};

/** Give it a label unless the status is also there in words. */
export function StatusMark({ status, label }: { status: Status; label?: string }) {
  const Icon = ICONS[status];
  return <Icon className={`mark ${status}`} {...(label && { role: "img", "aria-label": label })} />;
}
