import type { Schema } from "../api/client";
import type { Card, Entry, Log, Message, Run, ToolCall } from "../log/fold";
import type { ChatExtension } from "./extension";

export type Item = { key: number } & (
  | { kind: "message"; message: Message }
  | { kind: "answer"; text: string; byHarness: boolean; run: Run }
  | { kind: "tools"; calls: ToolCall[] }
  | { kind: "progress"; run: Run }
  | { kind: "card"; card: Card }
  | { kind: "artifact"; path: string; version: number }
  | { kind: "extension"; extension: ChatExtension; entry: Entry }
  | { kind: "warnings"; warnings: string[] }
  | { kind: "ending"; ending: Schema["Ended"] }
);

/** These show as cards. */
const CARD_TOOLS = ["confirm_choice", "delegate_task"];

/** What the thread shows, in order. */
export function itemsOf(log: Log, extensions: ChatExtension[]) {
  const items: Item[] = [];
  const listedFiles = new Set<string>();

  function addCall(call: Schema["Call"], key: number) {
    if (CARD_TOOLS.includes(call.name)) return;
    const [made, last] = [log.calls.get(call.id!)!, items.at(-1)];
    if (last?.kind === "tools") last.calls.push(made);
    // Negative, as the text of the same reply has its position.
    else items.push({ key: -key, kind: "tools", calls: [made] });
  }

  function moveRow(extension: ChatExtension, entry: Entry) {
    const old = items.findLastIndex((x) => x.kind === "extension" && x.extension === extension);
    if (old >= 0) items.splice(old, 1);
    items.push({ key: entry.position, kind: "extension", extension, entry });
  }

  function addWarnings(run: Run) {
    const warnings = [...new Set([...run.warnings.values()].flat())];
    // A run's start has no item of its own, so its position is free.
    if (warnings.length) items.push({ key: run.entries[0]!.position, kind: "warnings", warnings });
  }

  for (const entry of log.entries) {
    const { event, position: key } = entry;
    const run = log.runs.get(entry.run)!;
    const extension = extensions.find(({ claims }) => claims(entry, log));
    if (extension) moveRow(extension, entry);
    // Of a sub-agent, only the cards show.
    if (extension || (run.delegated && event.type !== "asked" && event.type !== "delegated"))
      continue;

    // An event that is not named here shows only in the inspector, or not at all.
    switch (event.type) {
      case "requested":
        items.push({ key, kind: "message", message: event });
        break;
      case "replied": {
        const text = event.reply.text.trim();
        if (text) items.push({ key, kind: "answer", text, byHarness: false, run });
        for (const call of event.reply.calls) addCall(call, key);
        break;
      }
      case "said": {
        // Where the harness adds to the model's answer, such as what a revision changed.
        const last = items.at(-1);
        const shown = last?.kind === "answer" ? `${last.text}\n` : "";
        const text = event.text.startsWith(shown) ? event.text.slice(shown.length) : event.text;
        items.push({ key, kind: "answer", text, byHarness: true, run });
        break;
      }
      case "called":
        addCall(event.call, key);
        break;
      case "wrote": {
        if (event.in_draft) break;
        if (event.version_of) break; // The row that wrote that version shows it.
        const { path } = event;
        const version = log.written.get(key)!;
        const file = `${run.id} ${version} ${path}`;
        if (!listedFiles.has(file)) items.push({ key, kind: "artifact", path, version });
        listedFiles.add(file);
        break;
      }
      case "asked":
        items.push({ key, kind: "card", card: log.cards.get(event.card)! });
        break;
      case "delegated":
        items.push({ key, kind: "progress", run: log.runs.get(event.child)! });
        break;
      case "ended":
        addWarnings(run);
        if (event.status !== "completed") items.push({ key, kind: "ending", ending: event });
        break;
    }
  }
  // Whoever is asked should know too. While the job works, it may yet put things right.
  if (log.top && log.status(log.top) === "waiting") addWarnings(log.top);
  return items;
}
