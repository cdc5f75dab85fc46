import { SquareTerminal } from "lucide-react";
import { Button } from "react-aria-components";
import { Arguments } from "../calls/Arguments";
import { useTranslations } from "../i18n";
import type { Card } from "../log/fold";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useAnswer } from "./useAnswer";

export function ApprovalCard({ card }: { card: Card }) {
  const t = useTranslations().cards;
  const { run, call, asked } = card;
  const title = call
    ? (run.delegated ? t.subAgentAsks : t.asks)(run.agent, call.name)
    : asked.title;
  return <Approval title={title} card={card} {...useAnswer(card)} />;
}

interface Props {
  title: string;
  card: Card;
  answer?: string;
  open: boolean;
  error: Error | null;
  submit: (answer: string) => void;
}

export function Approval({ title, card, answer, open, error, submit }: Props) {
  const t = useTranslations().cards;
  const { call } = card;
  const warning = warningOf(card);
  const outcome = answer === "yes" ? t.approved : answer ? t.denied : t.setAside;
  return (
    <article className={open ? "card asking" : "card"} aria-label={title}>
      <header>
        <SquareTerminal />
        <h2>{title}</h2>
        {!open && <span className={answer === "yes" ? "badge completed" : "badge"}>{outcome}</span>}
      </header>
      {warning && <p className="warning">{warning}</p>}
      {call && (
        <div className="detail whole">
          <Arguments call={call} />
        </div>
      )}
      {open && (
        <div className="actions">
          <Button className="button" onPress={() => submit("no")}>
            {t.deny}
          </Button>
          <Button className="button primary" onPress={() => submit("yes")}>
            {t.approve}
          </Button>
        </div>
      )}
      <ErrorMessage error={error} />
    </article>
  );
}

/** Such as that there is no sandbox. The server puts it on the lines before the question. */
function warningOf({ asked, run, call }: Card) {
  if (!call || asked.title.startsWith(`${run.agent} wants to run `)) return "";
  const end = asked.title.indexOf(`\n${run.agent} wants to run ${call.name}: `);
  return asked.title.slice(0, Math.max(end, 0));
}
