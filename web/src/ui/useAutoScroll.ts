import { useLayoutEffect, useRef } from "react";

/** Keeps a box's end in view until the reader scrolls up, and again when `reset` changes. */
export function useAutoScroll(reset: unknown) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    following.current = true;
  }, [reset]);
  useLayoutEffect(() => {
    const box = scroller.current!;
    let before = 0;
    box.onscroll = () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      if (atEnd || box.scrollTop < before) following.current = atEnd;
      before = box.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (following.current) box.scrollTop = box.scrollHeight;
    });
    observer.observe(box);
    observer.observe(box.firstElementChild!);
    return () => observer.disconnect();
  }, []);
  return scroller;
}
