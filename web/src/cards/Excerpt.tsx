import "./cards.css";
import { Button } from "react-aria-components";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { Markdown } from "../ui/Markdown";

/** The start of a text, and a way to the rest in the side panel. */
export function Excerpt({ title, text }: { title: string; text: string }) {
  const t = useTranslations().cards;
  const { openPanel } = useConversation();
  return (
    <>
      <div className="excerpt" inert>
        <Markdown text={text.slice(0, 1000)} />
      </div>
      <Button className="link" onPress={() => openPanel({ kind: "text", title, text })}>
        {t.open}
      </Button>
    </>
  );
}
