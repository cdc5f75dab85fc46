import { useState } from "react";
import { SandboxedFrame } from "../artifacts/SandboxedFrame";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { refreshStatus } from "./status";

const MAX_ERROR_CHARS = 1000;
/** A game must not fill this page's own storage. */
const MAX_STORED_CHARS = 100_000;
/** Phaser takes the keyboard when it boots, as well as when it is pressed. */
const FOCUS_ONLY_ON_INPUT = `<script>
  focus = new Proxy(focus, { apply: (take) => window.event instanceof UIEvent && take() });
</script>`;

type Props = { html: string; onError: (text: string | null) => void };

/** The other end of its messages is in `phaser/standalone`. */
export function GameFrame({ html, onError }: Props) {
  const t = useTranslations().games;
  const key = `surefoot.game.${useConversation().id}`;
  const [stored] = useState(sessionStorage.getItem(key) ?? undefined);
  // A new version may arrive in the middle of the user's next message.
  const [isTyping] = useState(
    document.querySelector("textarea:focus:not(:placeholder-shown)") !== null,
  );

  function onMessage(data: unknown) {
    if (data === "empty") onError(null);
    const { type, text } = Object(data);
    if (type === "game.focus") void refreshStatus();
    if (typeof text !== "string") return;
    if (type === "game.error") onError(text.slice(0, MAX_ERROR_CHARS));
    if (type === "game.storage" && text.length <= MAX_STORED_CHARS)
      sessionStorage.setItem(key, text);
  }

  return (
    <SandboxedFrame
      html={isTyping ? html + FOCUS_ONLY_ON_INPUT : html}
      title={t.title}
      name={stored}
      onMessage={onMessage}
      autoFocus={!isTyping}
    />
  );
}
