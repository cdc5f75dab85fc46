import { Gamepad2 } from "lucide-react";
import { Button } from "react-aria-components";
import { useTranslations } from "../i18n";
import { useStatus } from "./status";

export function GameRow({ onOpen }: { onOpen: () => void }) {
  const t = useTranslations().games;
  const status = useStatus().data;
  return (
    <div className="artifact">
      <Button onPress={onOpen}>
        <span className="tile">
          <Gamepad2 />
        </span>
        <span>
          <b>{t.play}</b>
          <small className="muted">
            {status && !status.verdict ? t.outcomes[status.outcome] : t.withVerdict}
          </small>
        </span>
      </Button>
    </div>
  );
}
