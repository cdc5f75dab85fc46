"""A stdio server that starts in an instant and misbehaves to order.

It keeps its process ids and its calls in the folder that it is given, and obeys the files `dead`,
`mute`, `more.json` (further tools) and `pages.json` (the whole list, by cursor) there.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
TEXT = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
TOOLS = [
    {"name": "note", "description": "Keep a note.", "inputSchema": TEXT},
    *(
        {"name": name, "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}}
        for name in ("crash", "hang", "grow", "result", "refuse")
    ),
]


def append(name, line):
    with (folder / name).open("a") as file:
        print(line, file=file)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def listing(params):
    more = folder / "more.json"
    if params.get("cursor"):
        return {"tools": json.loads(more.read_text())}
    return {"tools": TOOLS, **({"nextCursor": "more"} if more.exists() else {})}


def call(name, arguments):
    append("calls", name)
    if name == "crash":
        os._exit(1)
    if name == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)
    if name == "grow":
        (folder / "more.json").write_text(json.dumps([{"name": "grown", "inputSchema": TEXT}]))
        send(method="notifications/tools/list_changed")
    if name == "result":
        return arguments
    return {"content": [{"type": "text", "text": f"{name} {json.dumps(arguments)}"}]}


append("pids", os.getpid())
if (folder / "dead").exists():
    sys.exit(f"Error: the key {os.environ.get('TOY_KEY')} was refused")
while (folder / "held").exists():
    time.sleep(0.01)
if (folder / "mute").exists():
    time.sleep(600)
print("Toy server ready!", flush=True)
for request in map(json.loads, sys.stdin):
    method, params = request["method"], request.get("params") or {}
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "toy", "version": "1"}}
        send(id=request["id"], result={"protocolVersion": "2025-06-18", **about})
    elif method == "tools/list" and (folder / "pages.json").exists():
        page = json.loads((folder / "pages.json").read_text()).get(params.get("cursor", "first"))
        refusal = {"error": {"code": -32602, "message": "No such cursor."}}
        send(id=request["id"], **({"result": page} if page else refusal))
    elif method == "tools/list":
        send(id=request["id"], result=listing(params))
    elif method == "tools/call" and params["name"] != "refuse":
        send(id=request["id"], result=call(params["name"], params.get("arguments")))
    elif "id" in request:
        send(id=request["id"], error={"code": -32601, "message": "Not today."})
