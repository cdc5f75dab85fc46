"""A log, as a person reads it."""

import json
from collections.abc import Iterator
from datetime import datetime

from surefoot.cli.client import Json
from surefoot.cli.text import one_line

RUNGS = {
    "remind": "reminded the model",
    "force": "forced a tool",
    "do": "did the step itself",
    "fail": "failed the run",
}


def story(events: list[Json]) -> Iterator[str]:
    agents = {event["run"]: event["agent"] for event in events if event["type"] == "started"}
    width = max(map(len, agents.values()), default=0)
    for event in events:
        time = datetime.fromtimestamp(event["at"]).strftime("%H:%M:%S")
        for line in _lines(event):
            yield f"{time}  {agents[event['run']]:{width}}  {one_line(line, 200)}"


def _lines(event: Json) -> list[str]:
    match event:
        case {"type": "started", "run": run}:
            return [f"started as {run}"]
        case {"type": "requested", "text": text, "attachments": files}:
            attached = (f"attached {file['problem'] or file['name']}" for file in files)
            return [*([f"was asked: {text}"] if text else []), *attached]
        case {"type": "told", "text": text}:
            return [f"was told: {text}"]
        case {"type": "replied", "reply": {"text": text, "calls": calls, "cut_off": cut_off}}:
            lines = [f"said: {text}"] if text.strip() or not calls else []
            lines += [f"called {call['name']} {call['arguments']}" for call in calls]
            return lines + ["was cut off by the output limit"] * cut_off
        case {"type": "consulted", "subject": subject, "reply": {"text": text}} if text:
            return [f"on {subject} alone, said: {text}"]
        case {"type": "said", "text": text}:
            return [f"the harness said: {text}"]
        case {"type": "called", "call": call}:
            return [f"the harness called {call['name']} {call['arguments']}"]
        case {"type": "resulted", "text": text, "error": error}:
            return [f"{'got an error' if error else 'got'}: {text}"]
        case {"type": "wrote", "path": path}:
            return [f"wrote {path}"]
        case {"type": "asked", "title": title, "options": options}:
            return [f"asked the user: {title} [{' | '.join(options)}]"]
        case {"type": "answered", "answer": answer}:
            return [f"the user answered: {answer}"]
        case {"type": "delegated", "child": child, "title": title, "background": background}:
            return [f"delegated {child}{' in the background' * background}: {title}"]
        case {"type": "returned", "child": child, "ending": {"status": status}}:
            return [f"heard that {child} {status}"]
        case {"type": "climbed", "guarantee": guarantee, "rung": rung, "reason": reason}:
            return [f"{guarantee} {RUNGS[rung]}: {reason}"]
        case {"type": "noted", "topic": topic, "data": data}:
            return [f"noted {topic}: {json.dumps(data, ensure_ascii=False)}"]
        case {"type": "compacted"}:
            return ["had its history shortened"]
        case {"type": "halted", "breaker": breaker, "reason": reason}:
            return [f"halted ({breaker}): {reason}"]
        case {"type": "ended", "status": status, "reason": reason}:
            return [f"{status}: {reason}" if reason else status]
        case _:
            return []
