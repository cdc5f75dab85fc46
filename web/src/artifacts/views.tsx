/** How each format looks in the side panel. */
import type { ReactNode } from "react";
import { useWords } from "../i18n";
import { Markdown } from "../ui/Markdown";
import { Extracted, sections } from "./Extracted";
import { Frame } from "./Frame";

type Props = { content: string; name: string };

/** More would make the panel slow. */
const MAX_CHARS = 200_000;

export const DocumentView = ({ content }: Props) => (
  <Start of={content} textOnly>
    {(text) => (
      <div className="paper">
        <Extracted text={text} />
      </div>
    )}
  </Start>
);

export const SlidesView = ({ content }: Props) => (
  <Start of={content} textOnly>
    {(text) =>
      sections(text, "slide").map(({ label, body }) => (
        <section key={label} className="paper slide">
          <Extracted text={body} />
          <small className="muted">{label}</small>
        </section>
      ))
    }
  </Start>
);

export const SheetsView = ({ content }: Props) => (
  <Start of={content} textOnly>
    {(text) =>
      sections(text, "sheet").map(({ label, body }) => (
        <section key={label} className="paper sheet">
          <h3>{label}</h3>
          <Extracted text={body} />
        </section>
      ))
    }
  </Start>
);

export const MarkdownView = ({ content }: Props) => (
  <Start of={content}>
    {(text) => (
      <div className="paper">
        <Markdown text={text} />
      </div>
    )}
  </Start>
);

export const PlainView = ({ content }: Props) => (
  <Start of={content}>{(text) => <pre className="paper">{text}</pre>}</Start>
);

export const PictureView = ({ content, name }: Props) => (
  <img className="picture" src={content} alt={name} />
);

export const PageView = ({ content, name }: Props) => <Frame html={content} title={name} />;

type StartProps = { of: string; textOnly?: boolean; children: (text: string) => ReactNode };

function Start({ of, textOnly, children }: StartProps) {
  const t = useWords().artifacts;
  const note = of.length > MAX_CHARS ? t.cut : textOnly && t.textOnly;
  return (
    <>
      {children(of.slice(0, MAX_CHARS))}
      {note && <p className="muted preview-note">{note}</p>}
    </>
  );
}
