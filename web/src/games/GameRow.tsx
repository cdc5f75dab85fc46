import { Gamepad2 } from "lucide-react";
import { Button } from "react-aria-components";
import { useChat } from "../chat/context";
import { useWords } from "../i18n";

export function GameRow() {
  const t = useWords().games;
  const { show } = useChat();
  return (
    <div className="artifact">
      <Button onPress={() => show({ kind: "game" })}>
        <span className="tile">
          <Gamepad2 />
        </span>
        <span className="clip">
          <b>{t.play}</b>
          <small className="muted">{t.withVerdict}</small>
        </span>
      </Button>
    </div>
  );
}
