import "./prose.css";
import { memo, useRef } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { useTranslations } from "../i18n";
import { CopyButton } from "./CopyButton";

const PLUGINS = [remarkGfm, remarkCjkFriendly];

const COMPONENTS: Components = {
  // A relative link would only lead away from the page.
  a: ({ href = "", children }) =>
    /^(https?|mailto):/i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <>{children}</>
    ),
  // Loading an image would tell its server whatever the model put in the address.
  img: function Image({ alt, src }) {
    const { image } = useTranslations().chat;
    return (
      <span className="unloaded" title={src}>
        [{alt ? `${image}: ${alt}` : image}]
      </span>
    );
  },
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre: function Code({ children }) {
    const pre = useRef<HTMLPreElement>(null);
    return (
      <div className="code">
        <pre ref={pre} tabIndex={0}>
          {children}
        </pre>
        <CopyButton text={() => pre.current!.innerText} />
      </div>
    );
  },
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

/** HTML in the text stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
