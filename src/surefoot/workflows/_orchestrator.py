"""The `orchestrator` command: it hands its arguments to the process that hosts the step."""

import json
import os
import socket
import sys

try:
    with socket.create_connection(("127.0.0.1", int(os.environ["STORE_PORT"]))) as host:
        host.sendall(json.dumps([os.environ["STORE_TOKEN"], *sys.argv[1:]]).encode() + b"\n")
        code, text = json.load(host.makefile("rb"))
except (OSError, ValueError) as error:
    code, text = 1, f"Cannot reach surefoot ({error}). A sandbox must allow the network for this."
print(text, file=sys.stderr if code else sys.stdout)
sys.exit(code)
