import {
  Check,
  CircleAlert,
  CircleDashed,
  CirclePause,
  CircleSlash,
  Hand,
  LoaderCircle,
} from "lucide-react";

const ICONS = {
  queued: CircleDashed,
  running: LoaderCircle,
  waiting: Hand,
  paused: CirclePause,
  completed: Check,
  failed: CircleAlert,
  cancelled: CircleSlash,
};

export type Mark = keyof typeof ICONS;

/** Give it a label unless the status is also there in words. */
export function StatusMark({ status, label }: { status: Mark; label?: string }) {
  const Icon = ICONS[status];
  return <Icon className={`mark ${status}`} {...(label && { role: "img", "aria-label": label })} />;
}
