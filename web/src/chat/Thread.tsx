import { CircleAlert, ShieldCheck } from "lucide-react";
import { useMemo, useState } from "react";
import { Button } from "react-aria-components";
import { ArtifactRow } from "../artifacts/ArtifactRow";
import { ApprovalCard } from "../cards/ApprovalCard";
import { ChoiceCard } from "../cards/ChoiceCard";
import { isLong, LongAnswerCard } from "../cards/LongAnswerCard";
import { ProgressCard, WorkingCard } from "../cards/ProgressCard";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import type { Message } from "../log/fold";
import { CopyButton } from "../ui/CopyButton";
import { Markdown } from "../ui/Markdown";
import { useAutoScroll } from "../ui/useAutoScroll";
import { Warnings } from "../ui/Warnings";
import type { ChatExtension } from "./extension";
import { FileChip } from "./FileChip";
import { type Item, itemsOf } from "./items";
import { ToolCalls } from "./ToolCalls";

/** How many items show at first, and how many more on request. */
const PAGE = 40;

type Props = { pending: Message[]; extensions: ChatExtension[] };

export function Thread({ pending, extensions }: Props) {
  const t = useTranslations();
  const { log } = useConversation();
  // The log changes in place, so its position tells when.
  const items = useMemo(() => itemsOf(log, extensions), [log, log.position, extensions]);
  const [shown, setShown] = useState(PAGE);
  const scroller = useAutoScroll(log.messages.length + pending.length);

  const { top, unfinished } = log;
  const active = top && !top.ending ? top : undefined;
  const draft = active?.draft;
  const streams = draft && !(active?.cardflow && isLong(draft));
  // Whatever else is going on has a card of its own.
  const working = active
    ? unfinished.length === 1 && log.status(active) === "running"
    : pending.length > 0;
  const messages = pending.map((message, index) => (
    <UserMessage key={index} message={message} waits={Boolean(active)} />
  ));

  return (
    <div className="thread" ref={scroller} role="region" aria-label={t.chat.messages} tabIndex={0}>
      <div className="column">
        {items.length > shown && (
          <Button className="button quiet earlier" onPress={() => setShown(shown + PAGE)}>
            {t.chat.earlier}
          </Button>
        )}
        <div role="log" className="items">
          {items.slice(-shown).map((item) => (
            <ItemView key={item.key} item={item} />
          ))}
        </div>
        {!active && messages}
        {streams ? (
          <Markdown text={draft} />
        ) : (
          working && <WorkingCard run={active} message={pending[0]} />
        )}
        {active && messages}
      </div>
    </div>
  );
}

function ItemView({ item }: { item: Item }) {
  const t = useTranslations().chat;
  const { openPanel } = useConversation();
  switch (item.kind) {
    case "message":
      return <UserMessage message={item.message} />;
    case "answer":
      if (item.run.cardflow && isLong(item.text)) return <LongAnswerCard text={item.text} />;
      return (
        <div className="answer">
          {item.byHarness && (
            <small className="by-harness">
              <ShieldCheck />
              {t.byHarness}
            </small>
          )}
          <Markdown text={item.text} />
          <CopyButton text={() => item.text} />
        </div>
      );
    case "tools":
      return <ToolCalls calls={item.calls} />;
    case "progress":
      return <ProgressCard run={item.run} />;
    case "card":
      return item.card.asked.kind === "choice" ? (
        <ChoiceCard card={item.card} />
      ) : (
        <ApprovalCard card={item.card} />
      );
    case "artifact":
      return <ArtifactRow path={item.path} version={item.version} />;
    case "extension": {
      const { Row, Panel } = item.extension;
      return (
        <Row entry={item.entry} onOpen={() => Panel && openPanel({ kind: "extension", Panel })} />
      );
    }
    case "warnings":
      return <Warnings warnings={item.warnings} />;
    case "ending":
      if (item.ending.status === "cancelled") return <p className="muted">{t.stopped}</p>;
      return (
        <div className="notice">
          <CircleAlert className="mark failed" />
          <div>
            <strong>{t.failed}</strong>
            <p className="muted reason">{item.ending.reason}</p>
          </div>
        </div>
      );
  }
}

function UserMessage({ message, waits }: { message: Message; waits?: boolean }) {
  const t = useTranslations();
  return (
    <div className="message">
      {message.attachments.length > 0 && (
        <ul className="chips">
          {message.attachments.map((file, index) => (
            <FileChip
              key={index}
              name={file.name}
              attachment={file}
              isTemplate={file.is_template}
            />
          ))}
        </ul>
      )}
      {message.text && <p className="bubble">{message.text}</p>}
      {waits && <small className="muted">{t.chat.pending}</small>}
    </div>
  );
}
