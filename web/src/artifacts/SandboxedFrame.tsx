import { useEffectEvent, useLayoutEffect, useRef } from "react";

type Props = {
  html: string;
  title: string;
  autoFocus?: boolean;
  /** Its `window.name`. */
  name?: string;
  /** What the HTML posts to its parent. It is not to be trusted. */
  onMessage?: (data: unknown) => void;
};

/** Not `srcdoc`: that would inherit this page's policy, under which no inline script runs. */
export function SandboxedFrame({ html, title, autoFocus, name, onMessage }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const hear = useEffectEvent(({ source, data }: MessageEvent) => {
    if (!source || source !== frame.current?.contentWindow) return;
    if (data === "empty") {
      source.postMessage(html, "*");
      if (autoFocus) frame.current.focus();
    }
    onMessage?.(data);
  });
  // Before the frame can have loaded.
  useLayoutEffect(() => {
    const listener = (event: MessageEvent) => hear(event);
    addEventListener("message", listener);
    return () => removeEventListener("message", listener);
  }, []);
  return (
    <iframe
      key={html}
      ref={frame}
      className="frame"
      title={title}
      name={name}
      src="/frame.html"
      sandbox="allow-scripts"
    />
  );
}
