/** How each format looks in the side panel. */
import type { ReactNode } from "react";
import { useTranslations } from "../i18n";
import { Markdown } from "../ui/Markdown";
import { ExtractedText, sections } from "./ExtractedText";
import { SandboxedFrame } from "./SandboxedFrame";

type Props = { content: string; name: string };

/** More would make the panel slow. */
const MAX_CHARS = 200_000;

export const DocumentPreview = ({ content }: Props) => (
  <Truncated of={content} textOnly>
    {(text) => (
      <div className="paper">
        <ExtractedText text={text} />
      </div>
    )}
  </Truncated>
);

export const SlidesPreview = ({ content }: Props) => (
  <Truncated of={content} textOnly>
    {(text) =>
      sections(text, "slide").map(({ label, body }) => (
        <section key={label} className="paper slide">
          <small className="muted">{label}</small>
          <ExtractedText text={body} />
        </section>
      ))
    }
  </Truncated>
);

export const SheetsPreview = ({ content }: Props) => (
  <Truncated of={content} textOnly>
    {(text) =>
      sections(text, "sheet").map(({ label, body }) => (
        <section key={label} className="paper sheet">
          <h3>{label}</h3>
          <ExtractedText text={body} />
        </section>
      ))
    }
  </Truncated>
);

export const MarkdownPreview = ({ content }: Props) => (
  <Truncated of={content}>
    {(text) => (
      <div className="paper">
        <Markdown text={text} />
      </div>
    )}
  </Truncated>
);

export const PlainPreview = ({ content }: Props) => (
  <Truncated of={content}>{(text) => <pre className="paper">{text}</pre>}</Truncated>
);

export const PicturePreview = ({ content, name }: Props) => (
  <img className="picture" src={content} alt={name} />
);

export const PagePreview = ({ content, name }: Props) => (
  <SandboxedFrame html={content} title={name} />
);

type TruncatedProps = { of: string; textOnly?: boolean; children: (text: string) => ReactNode };

function Truncated({ of, textOnly, children }: TruncatedProps) {
  const t = useTranslations().artifacts;
  const note = of.length > MAX_CHARS ? t.cut : textOnly && t.textOnly;
  return (
    <>
      {children(of.slice(0, MAX_CHARS))}
      {note && <p className="muted preview-note">{note}</p>}
    </>
  );
}
