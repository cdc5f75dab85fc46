import type { ComponentType } from "react";
import type { Entry, Log } from "../log/fold";

/** What a feature adds to a conversation: one row in the thread, which may open a side panel. */
export interface ChatExtension {
  /** An entry that it claims shows as its row and as nothing else. The row moves to the latest. */
  claims: (entry: Entry, log: Log) => boolean;
  Row: ComponentType<{ entry: Entry; onOpen: () => void }>;
  Panel?: ComponentType<{ onClose: () => void }>;
}
