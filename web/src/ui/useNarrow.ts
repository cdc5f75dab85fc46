import { useSyncExternalStore } from "react";

const narrow = matchMedia("(max-width: 900px)");

/** Whether the sidebar and the side panel must cover the page, for want of room beside it. */
export const useNarrow = () => useSyncExternalStore(subscribe, () => narrow.matches);

function subscribe(changed: () => void) {
  narrow.addEventListener("change", changed);
  return () => narrow.removeEventListener("change", changed);
}
