"""The `orchestrator` command: it hands its arguments to the process that hosts the step."""

import json
import socket
import sys

try:
    with socket.socket(socket.AF_UNIX) as host:
        host.connect(sys.argv[1])
        host.sendall(json.dumps(sys.argv[2:]).encode() + b"\n")
        code, text = json.load(host.makefile("rb"))
except (OSError, ValueError) as error:
    code, text = 1, f"Cannot reach surefoot ({error}). Codex's own sandbox must allow the network."
print(text, file=sys.stderr if code else sys.stdout)
sys.exit(code)
