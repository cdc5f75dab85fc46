"""The floor: a loop that saves nothing."""

import json

import httpx
import job

schema = {"type": "object", "properties": {"entry": {"type": "string"}}, "required": ["entry"]}
function = {"name": "record", "description": job.record.__doc__, "parameters": schema}
messages = [{"role": "user", "content": job.PROMPT}]
body = {
    "model": job.MODEL,
    "messages": messages,
    "tools": [{"type": "function", "function": function}],
}

with httpx.Client(base_url=job.URL, timeout=None) as client:
    while True:
        reply = client.post("/chat/completions", json=body).json()["choices"][0]["message"]
        if "tool_calls" not in reply:
            break
        messages.append(reply)
        for call in reply["tool_calls"]:
            result = job.record(**json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
job.finish(reply["content"])
