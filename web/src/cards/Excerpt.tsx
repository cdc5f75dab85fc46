import "./cards.css";
import { FileText } from "lucide-react";
import { Button } from "react-aria-components";
import { useChat } from "../conversation/context";
import { useWords } from "../i18n";
import { Markdown } from "../ui/Markdown";

export const isLong = (text: string) => text.length > 2000;

/** The start of a text, and a way to the rest in the side panel. */
export function Excerpt({ title, text }: { title: string; text: string }) {
  const t = useWords().cards;
  const { show } = useChat();
  return (
    <>
      <div className="excerpt" inert>
        <Markdown text={text.slice(0, 1000)} />
      </div>
      <Button className="link" onPress={() => show({ kind: "text", title, text })}>
        {t.open}
      </Button>
    </>
  );
}

export function LongAnswerCard({ text }: { text: string }) {
  const t = useWords().cards;
  const heading = /^#+ +(.+)\n/.exec(text);
  const title = heading?.[1] ?? t.longAnswer;
  return (
    <article className="card" aria-label={title}>
      <header>
        <FileText />
        <h2>{title}</h2>
      </header>
      <Excerpt title={title} text={text} />
    </article>
  );
}
