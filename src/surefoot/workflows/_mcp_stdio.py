"""The MCP server that a CLI starts: it joins its stdin and stdout to the step's host."""

import os
import socket
import sys
import threading


def send() -> None:
    while data := os.read(0, 2**16):
        host.sendall(data)
    host.shutdown(socket.SHUT_WR)


host = socket.socket(socket.AF_UNIX)
host.connect(sys.argv[1])
threading.Thread(target=send, daemon=True).start()
while data := host.recv(2**16):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
