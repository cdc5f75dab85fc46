"""A task's events, as `surefoot log` prints them."""

from collections.abc import Mapping

from surefoot.client.http import Json
from surefoot.client.log_text import call_text, note_text


def log_lines(event: Mapping[str, Json]) -> list[str] | None:
    match event:
        case {"type": "climbed", "guarantee": "WorkflowRan" | "StepRan", "rung": "do"}:
            return []  # Every move of a task is such a rung, and its note says what happened.
        case {"type": "noted", "topic": topic, "data": data} if topic.startswith("workflow."):
            return _fact(topic, data)
        case _:
            return None


def _fact(topic: str, data: Json) -> list[str]:
    match topic:
        case "workflow.task":
            return [f"runs the workflow {data['workflow']} in the workspace {data['workspace']}"]
        case "workflow.cycle_began":
            return [f"began cycle {data['cycle']}"]
        case "workflow.assigned":
            return [f"gave {data['slot']['step']} to {data['agent'] or data['command']}"]
        case "workflow.output":
            return [f"{data['stream']}: {data['text']}"]
        case "workflow.assistant_text":
            return [f"said: {data['text']}"]
        case "workflow.tool_call":
            return [f"called {call_text({'name': data['tool'], 'arguments': data['arguments']})}"]
        case "workflow.tool_result":
            return [f"the call {'failed' if data['error'] else 'gave'}: {data['text']}"]
        case "workflow.exited":
            return [f"exited with {data['code']}"]
        case "workflow.launched" | "workflow.finished":
            return []
        case _:
            return [note_text(topic, {**data.get("slot", {}), **data})]
