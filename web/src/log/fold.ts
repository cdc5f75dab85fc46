/** A conversation's runs, calls and cards: a fold of its log, one entry at a time. */
import type { Schema } from "../api/client";

export type Entry = Schema["Entry"];
export type Message = Pick<Schema["Requested"], "text" | "attachments">;

export interface Run {
  id: string;
  agent: string;
  parent?: string | null;
  /** Null for a top-level run. */
  delegated: Schema["Delegated"] | null;
  cardflow: boolean;
  entries: Entry[];
  /** Those with no result yet. */
  calls: Map<string, ToolCall>;
  /** By path, the version that it wrote last. */
  artifacts: Map<string, number>;
  /** The latest on each subject. A top-level run has those of its whole job, and others none. */
  warnings: Map<string, string[]>;
  ending?: Schema["Ended"];
  /** The reply that is streaming now, and the last other signal. Neither is in the log. */
  draft: string;
  signal?: Schema["Retry"] | Schema["Progress"];
}

export interface ToolCall {
  call: Schema["Call"];
  byHarness: boolean;
  result?: Schema["Resulted"];
  open: boolean;
}

export interface Card {
  asked: Schema["Asked"];
  run: Run;
  call?: Schema["Call"];
  answer?: string;
  open: boolean;
}

export type Status = Schema["RunSummary"]["status"];

/** How many background runs the server advances at once. */
const MAX_BACKGROUND = 3;

export class Log {
  position = 0;
  readonly entries: Entry[] = [];
  readonly runs = new Map<string, Run>();
  readonly calls = new Map<string, ToolCall>();
  readonly cards = new Map<string, Card>();
  /** Each artifact's hash, which changes when it is written again. */
  readonly hashes = new Map<string, string>();
  /** By position, which version of its file a write made, from 1. */
  readonly written = new Map<number, number>();
  /** By artifact, the copies that its revisions kept, oldest first. */
  private readonly earlier = new Map<string, string[]>();
  /** The positions of the user's messages. */
  readonly messages: number[] = [];
  /** The positions of the features' notes, by topic. */
  readonly notes = new Map<string, number[]>();
  /** Whether any attachment could be read. */
  hasSources = false;
  top?: Run;

  apply(entry: Entry) {
    if (entry.position <= this.position) return;
    const { event, position } = entry;
    this.position = position;
    this.entries.push(entry);
    const run = this.runs.get(entry.run) ?? this.begin(entry.run, null);
    run.entries.push(entry);
    run.signal = undefined;

    switch (event.type) {
      case "started":
        run.agent = event.agent;
        run.parent = event.parent;
        if (run.delegated) break;
        run.cardflow = event.labels?.cardflow !== "off";
        this.top = run;
        break;
      case "requested":
        this.setCardsAside(run);
        if (!run.delegated) this.messages.push(position);
        this.hasSources ||= event.attachments.some((file) => file.text && !file.is_template);
        break;
      case "replied":
        run.draft = "";
        for (const call of event.reply.calls) this.open(run, call, false);
        if (event.reply.cut_off) for (const id of run.calls.keys()) this.close(run, id);
        break;
      case "called":
        this.open(run, event.call, true);
        break;
      case "resulted":
        this.close(run, event.call, event);
        break;
      case "wrote":
        if (!event.in_draft) this.noteWrite(run, event, position);
        break;
      case "noted":
        if (!this.notes.has(event.topic)) this.notes.set(event.topic, []);
        this.notes.get(event.topic)!.push(position);
        break;
      case "warned":
        this.top?.warnings.set(event.subject, event.warnings);
        break;
      case "asked": {
        const card = { asked: event, run, call: run.calls.get(event.call)?.call, open: true };
        this.cards.set(event.card, card);
        break;
      }
      case "answered": {
        const card = this.cards.get(event.card);
        if (!card?.open) break;
        Object.assign(card, { answer: event.answer, open: false });
        if (card.asked.kind === "choice" || event.answer !== "yes")
          this.close(run, card.asked.call);
        break;
      }
      case "delegated":
        this.begin(event.child, event).cardflow = run.cardflow;
        break;
      case "returned":
        this.close(run, this.runs.get(event.child)?.delegated?.call ?? "");
        break;
      case "ended":
        Object.assign(run, { ending: event, draft: "" });
        for (const id of run.calls.keys()) this.close(run, id);
        break;
    }
  }

  applySignal({ run: id, signal, seq }: Schema["Live"]) {
    const run = this.runs.get(id);
    // A signal can trail the entry that it led up to, and must not show its text twice.
    if (!run || run.ending || seq < run.entries.length) return;
    run.draft = signal.type === "delta" ? run.draft + signal.text : "";
    run.signal = signal.type === "delta" ? undefined : signal;
  }

  /** After a break in the stream, the signals so far may belong to a reply that will never end. */
  forgetSignals() {
    for (const run of this.runs.values()) Object.assign(run, { draft: "", signal: undefined });
  }

  get unfinished() {
    return [...this.runs.values()].filter((run) => !run.ending);
  }

  status(run: Run): Status {
    if (run.ending) return run.ending.status;
    const background = this.unfinished.filter((each) => each.delegated?.background);
    if (background.indexOf(run) >= MAX_BACKGROUND) return "queued";
    // A run also waits for whatever its sub-agents have asked.
    const asks = (card: Card) => card.open && this.isWithin(card.run, run);
    return [...this.cards.values()].some(asks) ? "waiting" : "running";
  }

  /** The paths of an artifact's versions, oldest first. The last is its own. */
  versionsOf(path: string) {
    return [...(this.earlier.get(path) ?? []), path];
  }

  private noteWrite(run: Run, { path, sha256, version_of }: Schema["Wrote"], position: number) {
    this.hashes.set(path, sha256);
    if (version_of) {
      this.earlier.set(version_of, [...new Set(this.earlier.get(version_of)).add(path)]);
    } else {
      const version = this.versionsOf(path).length;
      this.written.set(position, version);
      run.artifacts.set(path, version);
    }
  }

  private isWithin(run: Run | undefined, ancestor: Run): boolean {
    return !!run && (run === ancestor || this.isWithin(this.runs.get(run.parent ?? ""), ancestor));
  }

  private openCards(run: Run) {
    return [...this.cards.values()].filter((card) => card.open && card.run === run);
  }

  private setCardsAside(run: Run) {
    for (const card of this.openCards(run)) this.close(run, card.asked.call);
  }

  private begin(id: string, delegated: Run["delegated"]) {
    const run: Run = {
      id,
      agent: delegated?.agent ?? "",
      delegated,
      cardflow: true,
      entries: [],
      calls: new Map(),
      artifacts: new Map(),
      warnings: new Map(),
      draft: "",
    };
    this.runs.set(id, run);
    return run;
  }

  private open(run: Run, call: Schema["Call"], byHarness: boolean) {
    const opened = { call, byHarness, open: true };
    run.calls.set(call.id!, opened);
    this.calls.set(call.id!, opened);
  }

  private close(run: Run, id: string, result?: Schema["Resulted"]) {
    const call = run.calls.get(id);
    if (call) Object.assign(call, { result, open: false });
    run.calls.delete(id);
    for (const card of this.openCards(run)) if (card.asked.call === id) card.open = false;
  }
}
