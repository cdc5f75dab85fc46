import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped or pasted anywhere in the window. Returns whether some hover over it. */
export function useDroppedFiles(onFiles: (files: File[]) => void) {
  const [hovering, setHovering] = useState(false);
  const take = useEffectEvent((event: Event, data: DataTransfer | null) => {
    setHovering(false);
    if (!data?.files.length) return;
    event.preventDefault();
    onFiles([...data.files]);
  });

  useEffect(() => {
    const leaving = new AbortController();
    const until = { signal: leaving.signal };
    const hover = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    };
    const paste = (event: ClipboardEvent) => {
      // Office programs copy text together with a picture of it.
      if (!event.clipboardData?.types.includes("text/rtf")) take(event, event.clipboardData);
    };
    addEventListener("dragover", hover, until);
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), until);
    addEventListener("drop", (event) => take(event, event.dataTransfer), until);
    addEventListener("paste", paste, until);
    return () => leaving.abort();
  }, []);

  return hovering;
}
