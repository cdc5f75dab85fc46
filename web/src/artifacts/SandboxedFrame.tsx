import { useCallback } from "react";

type Props = { html: string; title: string; autoFocus?: boolean };

/** Not `srcdoc`: that would inherit this page's policy, under which no inline script runs. */
export function SandboxedFrame({ html, title, autoFocus }: Props) {
  const fill = useCallback(
    (frame: HTMLIFrameElement | null) => {
      const post = () => {
        frame?.contentWindow?.postMessage(html, "*");
        if (autoFocus) frame?.focus();
      };
      // Once: the frame loads again when it has written itself.
      frame?.addEventListener("load", post, { once: true });
    },
    [html, autoFocus],
  );
  return (
    <iframe
      key={html}
      ref={fill}
      className="frame"
      title={title}
      src="/frame.html"
      sandbox="allow-scripts"
    />
  );
}
