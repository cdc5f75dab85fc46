import { FileText } from "lucide-react";
import { useTranslations } from "../i18n";
import { Excerpt } from "./Excerpt";

export const isLong = (text: string) => text.length > 2000;

export function LongAnswerCard({ text }: { text: string }) {
  const t = useTranslations().cards;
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
