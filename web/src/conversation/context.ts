import { type ComponentType, createContext, use } from "react";
import type { Log } from "../log/fold";

export type Panel =
  | { kind: "inspector" }
  | { kind: "artifact"; path: string }
  | { kind: "extension"; Panel: ComponentType<{ onClose: () => void }> }
  | { kind: "text"; title: string; text: string };

interface Chat {
  id: string;
  log: Log;
  /** By card: answers that the server has accepted, and that are not in the log yet. */
  answers: Map<string, string>;
  show: (panel: Panel) => void;
}

export const ChatContext = createContext<Chat | null>(null);

export const useChat = () => use(ChatContext)!;
