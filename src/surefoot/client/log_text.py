"""A log, as a person reads it."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from rich.cells import cell_len, set_cell_size

from surefoot.client.http import Json
from surefoot.client.text import printable
from surefoot.feature.installed import installed

RUNGS = {
    "remind": "reminded the model",
    "force": "forced a tool",
    "do": "did the step itself",
    "fail": "failed the run",
}
_NARROWEST = 40


def log_text(events: list[Json], width: int | None) -> Iterator[str]:
    """A row starts with its event's position. With a `width`, it is cut to so many columns."""
    names, labels = _names(events)
    calls = [x["call"] for x in events if x["type"] == "called"]
    calls += [call for x in events if x["type"] == "replied" for call in x["reply"]["calls"]]
    names |= {call["id"]: call["name"] for call in calls}
    digits, column = len(str(events[-1]["position"])), max(map(cell_len, labels.values()))
    day = None
    for event in events:
        at = datetime.fromtimestamp(event["at"])
        label = set_cell_size(labels[event["run"]], column)
        head = f"{event['position']:{digits}}  {at:%H:%M:%S}  {label}  "
        room = width and max(width - cell_len(head), _NARROWEST)
        for text in _said(event, names):
            if at.date() != day:
                yield str(day := at.date())
            for line in _fitted(text, room):
                yield (head + line).rstrip()
                head = " " * cell_len(head)
    if usages := [x["reply"]["usage"] for x in events if "reply" in x]:
        yield _spent(usages)


def _names(events: list[Json]) -> tuple[dict[str, str], dict[str, str]]:
    """Each run's name, and that name indented by its depth. Children of one agent are numbered."""
    starts = [event for event in events if event["type"] == "started"]
    siblings, seen = Counter(x["agent"] for x in starts if x["parent"]), Counter[str]()
    names, depths = dict[str, str](), dict[str, int]()
    for start in starts:
        run, agent = start["run"], printable(start["agent"])
        seen[agent] += bool(start["parent"])
        names[run] = f"{agent} {seen[agent]}" if start["parent"] and siblings[agent] > 1 else agent
        depths[run] = depths.get(start["parent"], -1) + 1
    return names, {run: "  " * depths[run] + name for run, name in names.items()}


def _fitted(text: str, room: int | None) -> list[str]:
    if not room:
        return printable(text).strip().split("\n")
    line = printable(" ".join(text[: room * 8].split()))
    return [line if cell_len(line) <= room else f"{set_cell_size(line, room - 1).rstrip()}…"]


def _said(event: Json, names: dict[str, str]) -> list[str]:
    for feature in installed():
        if (lines := feature.log_lines(event)) is not None:
            return lines
    match event:
        case {"type": "started", "run": run}:
            return [f"started as {run}"]
        case {"type": "requested", "text": text, "attachments": files}:
            attached = (
                f"was given {'the template ' * x['is_template']}{x['problem'] or x['name']}"
                for x in files
            )
            return [*([f"was asked: {text}"] if text else []), *attached]
        case {"type": "told", "text": text}:
            return [f"was told: {text}"]
        case {"type": "replied", "reply": {"text": text, "calls": calls, "cut_off": cut_off}}:
            lines = [f"said: {text}"] if text.strip() else []
            lines += [f"called {call_text(call)}" for call in calls]
            return (lines or ["said nothing"]) + ["was cut off by the output limit"] * cut_off
        case {"type": "consulted", "subject": subject, "reply": {"text": text}} if text:
            return [f"on {subject or 'one question'} alone, said: {text}"]
        case {"type": "consulted", "subject": subject, "reply": {"calls": [call, *_]}}:
            return [f"on {subject} alone, called {call_text(call)}"]
        case {"type": "said", "text": text}:
            return [f"the harness said: {text}"]
        case {"type": "called", "call": call}:
            return [f"the harness called {call_text(call)}"]
        case {"type": "resulted", "call": call, "text": text, "error": error, "seconds": seconds}:
            took = f" after {seconds:.0f} s" if seconds >= 1 else ""
            return [f"{names[call]} {'failed' if error else 'gave'}{took}: {text}"]
        case {"type": "wrote", "path": path}:
            return [f"wrote {path}"]
        case {"type": "asked", "kind": "approval", "title": title}:
            return [f"asked for approval: {title}"]
        case {"type": "asked", "title": title, "options": options}:
            return [f"asked the user: {title}", *(f"{n}. {x}" for n, x in enumerate(options, 1))]
        case {"type": "answered", "answer": answer}:
            return [f"the user answered: {answer}"]
        case {"type": "delegated", "child": child, "background": background}:
            return [f"delegated to {names.get(child, child)}{' in the background' * background}"]
        case {"type": "returned", "child": child, "ending": {"status": status}}:
            return [f"heard from {names.get(child, child)}: {status}"]
        case {"type": "climbed", "guarantee": guarantee, "rung": rung, "reason": reason}:
            step = f"forced {event['tool']}" if rung == "force" else RUNGS[rung]
            return [f"{guarantee} {step}: {reason}"]
        case {"type": "noted", "topic": "fork", "data": data}:
            return [f"forked from {data['conversation']} at {data['position']}"]
        case {"type": "noted", "topic": "sandbox.absent", "data": data}:
            return [data["warning"]]
        case {"type": "noted", "topic": "check", "data": data}:
            return [f"{data['text']}\n{data['output']}".strip()]
        case {"type": "noted", "topic": topic, "data": data}:
            return [note_text(topic, data)]
        case {"type": "warned", "warnings": [], "subject": subject}:
            return [f"had no warning about {subject}"]
        case {"type": "warned", "warnings": warnings}:
            return [f"warned: {warning}" for warning in warnings]
        case {"type": "extracted"}:
            return ["had its scans read by OCR"]
        case {"type": "compacted"}:
            return ["had its history shortened"]
        case {"type": "fell_back", "fallback": fallback, "reason": reason}:
            return [f"fell back to {fallback}: {reason}"]
        case {"type": "halted", "breaker": breaker, "reason": reason}:
            return [f"halted ({breaker}): {reason}"]
        case {"type": "ended", "status": status, "reason": reason}:
            return [f"{status}: {reason}" if reason else status]
        case _:
            return []


def call_text(call: Json) -> str:
    """Models escape Chinese in their arguments, which nobody can read."""
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(call["arguments"], strict=False), dict):
            pairs = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in arguments.items())
            return f"{call['name']}({', '.join(pairs)})"
    return f"{call['name']} {call['arguments']}"


def note_text(topic: str, fields: Json) -> str:
    plain = (f"{k} {v}" for k, v in fields.items() if v and isinstance(v, str | int))
    return f"{topic.rpartition('.')[2].replace('_', ' ')}: {', '.join(plain)}"


def _spent(usages: list[Json]) -> str:
    read, written = (sum(x[f"{side}_tokens"] for x in usages) for side in ("input", "output"))
    costs = [usage["cost_usd"] for usage in usages]
    cost = "" if None in costs else f", ${sum(costs):.4f}"
    return f"Model calls: {len(usages)}. Tokens: {read:,} in, {written:,} out{cost}."
