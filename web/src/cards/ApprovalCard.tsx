import { SquareTerminal } from "lucide-react";
import { Button } from "react-aria-components";
import { Arguments } from "../calls/Arguments";
import { useWords } from "../i18n";
import type { Card } from "../log/fold";
import { Failure } from "../ui/Failure";
import { useAnswer } from "./useAnswer";

export function ApprovalCard({ card }: { card: Card }) {
  const t = useWords().cards;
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
  give: (answer: string) => void;
}

export function Approval({ title, card, answer, open, error, give }: Props) {
  const t = useWords().cards;
  const { call } = card;
  const caveat = caveatOf(card);
  const verdict = answer === "yes" ? t.approved : answer ? t.denied : t.setAside;
  return (
    <article className={open ? "card asking" : "card"} aria-label={title}>
      <header>
        <SquareTerminal />
        <h2>{title}</h2>
        {!open && <span className={answer === "yes" ? "badge completed" : "badge"}>{verdict}</span>}
      </header>
      {caveat && <p className="caveat">{caveat}</p>}
      {call && (
        <div className="detail whole">
          <Arguments call={call} />
        </div>
      )}
      {open && (
        <div className="actions">
          <Button className="button" onPress={() => give("no")}>
            {t.deny}
          </Button>
          <Button className="button primary" onPress={() => give("yes")}>
            {t.approve}
          </Button>
        </div>
      )}
      <Failure error={error} />
    </article>
  );
}

/** Such as that there is no sandbox. The server puts it on the lines before the question. */
function caveatOf({ asked, run, call }: Card) {
  if (!call || asked.title.startsWith(`${run.agent} wants to run `)) return "";
  const end = asked.title.indexOf(`\n${run.agent} wants to run ${call.name}: `);
  return asked.title.slice(0, Math.max(end, 0));
}
