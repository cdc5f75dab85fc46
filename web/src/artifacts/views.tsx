/** How each format looks in the side panel. */
import { type ReactNode, useCallback } from "react";
import { useWords } from "../i18n";
import { Markdown } from "../ui/Markdown";
import { Extracted, sections } from "./Extracted";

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

/** Not `srcdoc`: that would inherit this page's policy, under which no inline script runs. */
export function PageView({ content, name }: Props) {
  // Once: the frame loads again when it has written itself.
  const fill = useCallback(
    (frame: HTMLIFrameElement | null) => {
      const post = () => frame?.contentWindow?.postMessage(content, "*");
      frame?.addEventListener("load", post, { once: true });
    },
    [content],
  );
  return (
    <iframe
      key={content}
      ref={fill}
      className="frame"
      title={name}
      src="/frame.html"
      sandbox="allow-scripts"
    />
  );
}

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
