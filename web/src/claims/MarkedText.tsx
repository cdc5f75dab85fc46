import "./claims.css";
import "./marks.css";
import {
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  type SyntheticEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useTranslations } from "../i18n";
import { type Checked, type Claim, isUnsupported } from "./claim";
import { mark, unmark } from "./mark";
import { SourceTip } from "./SourceTip";
import { Unmarked } from "./Unmarked";

export type Jump = { toUnsupported: () => void };
type Props = { checked?: Checked; ref: Ref<Jump>; children: ReactNode };

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * Marks the claims in its children, and shows the source of the one that is pointed at. All the
 * marks are one stop in the tab order. React must not redraw marked text: give new text a new key.
 */
export function MarkedText({ checked, ref, children }: Props) {
  const t = useTranslations().claims;
  const root = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLElement>(null);
  const [marks, setMarks] = useState<Map<HTMLElement, Claim>>();
  const [pointed, setPointed] = useState<HTMLElement>();
  const [selected, setSelected] = useState<HTMLElement>();
  const shown = pointed ?? selected;
  /** Each claim's first mark, in order, and which of them is the tab stop. */
  const stops = useRef<HTMLElement[]>([]);
  const current = useRef<HTMLElement>(undefined);

  useLayoutEffect(() => {
    if (!checked) return;
    const made = mark(root.current!, checked);
    const firsts = new Map([...made].reverse().map(([element, claim]) => [claim, element]));
    stops.current = checked.claims.flatMap((claim) => firsts.get(claim) ?? []);
    for (const [element, claim] of made) {
      element.tabIndex = element === stops.current[0] ? 0 : -1;
      element.ariaDescription = t.status[claim.status];
    }
    setMarks(made);
    return () => {
      unmark(made);
      setMarks((current.current = undefined));
    };
  }, [checked, t]);

  /** With none, the tab stop goes back to the first mark. */
  function select(element?: HTMLElement) {
    (current.current ?? stops.current[0])?.setAttribute("tabindex", "-1");
    (element ?? stops.current[0])?.setAttribute("tabindex", "0");
    current.current = element;
    setPointed(undefined);
    setSelected(element);
  }

  function dismiss() {
    setPointed(undefined);
    setSelected(undefined);
  }

  const indexOf = (element?: HTMLElement) =>
    stops.current.findIndex((stop) => marks!.get(stop) === marks!.get(element!));

  useImperativeHandle(ref, () => ({
    toUnsupported() {
      const fails = (stop: HTMLElement) => isUnsupported(marks!.get(stop)!);
      const later = stops.current.slice(indexOf(current.current) + 1);
      // After the last comes the list of those with no mark, and then the first again.
      const next = later.find(fails) ?? (list.current ? undefined : stops.current.find(fails));
      (next ?? list.current)?.scrollIntoView({ block: "center" });
      select(next);
    },
  }));

  const markAt = ({ target }: SyntheticEvent) =>
    (target as Element).closest<HTMLElement>("mark[data-claim]") ?? undefined;

  function onKeyDown(event: KeyboardEvent) {
    const [element, step] = [markAt(event), STEPS[event.key]];
    if (element && step && !event.altKey && !event.metaKey) {
      event.preventDefault();
      stops.current[indexOf(element) + step]?.focus();
    } else if (event.key === "Escape" && shown) {
      event.stopPropagation(); // The next closes the panel.
      dismiss();
    }
  }

  const claim = shown && marks?.get(shown);
  return (
    <div className="marked">
      <div
        ref={root}
        // Not on entering: text that scrolls under a resting mouse has not been pointed at.
        onMouseMove={(event) => setPointed(markAt(event))}
        onMouseLeave={() => setPointed(undefined)}
        onFocus={(event) => markAt(event) && select(markAt(event)!)}
        onBlur={dismiss}
        onClick={(event) => markAt(event) ?? dismiss()}
        onKeyDown={onKeyDown}
      >
        {children}
      </div>
      <div aria-live="polite">{claim && <SourceTip claim={claim} anchor={shown} />}</div>
      {checked && marks && <Unmarked ref={list} claims={checked.claims} marks={marks} />}
    </div>
  );
}
