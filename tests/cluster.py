"""Real `serve` and `worker` processes on one Postgres, each with a data folder of its own."""

import os
import re
import signal
from contextlib import ExitStack
from itertools import count

import httpx2
import psycopg
from forked import Forked
from support import wait_for

TOKEN = "a-token"


class Node:
    """No node can see another's lock file, so each is as good as a machine."""

    def __init__(self, home, command, variables):
        home.mkdir(parents=True)
        self.home, self._log = home, home.with_suffix(".log")
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "HF_HUB_OFFLINE": "1"}
        variables = {"home": str(home), "token": TOKEN, "model": f"openai/{home.name}", **variables}
        environment |= {f"SUREFOOT_{k.upper()}": v for k, v in variables.items()}
        self.process = Forked(
            command, env=environment, cwd=home, stdout=self._log, stderr=self._log
        )

    @property
    def said(self):
        return self._log.read_text()

    def ready(self):
        def announced():
            assert self.process.poll() is None, self.said
            return re.search(r"Serving at (\S+)\n|Working as", self.said)

        if url := wait_for(announced, 120)[1]:
            headers = {"Authorization": f"Bearer {TOKEN}"}
            # No connection is kept: the server might close one just as it is used again.
            fresh = httpx2.Limits(max_keepalive_connections=0)
            self.api = httpx2.Client(
                base_url=f"{url}/api", headers=headers, timeout=120, limits=fresh
            )
        self.id = next((self.home / "workers").iterdir()).name
        return self

    def signal(self, name):
        self.process.send_signal(signal.Signals[name])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, text, **message):
        sent = self.api.post("/conversations", json={"text": text, **message})
        return sent.raise_for_status().json()["conversation"]

    def result(self, conversation):
        return self.api.get(f"/conversations/{conversation}").raise_for_status().json()

    def settle(self, conversation):
        self.api.get(f"/conversations/{conversation}/events", params={"until_settled": True})
        return self.result(conversation)


class Cluster(ExitStack):
    def __init__(self, folder, database_url, model_url):
        super().__init__()
        self.nodes = []
        self._folder, self._numbers, self._url = folder, count(), database_url
        self._variables = {
            "database_url": database_url,
            "base_url": model_url,
        }

    def start(self, command, *arguments):
        """Call `ready()` on it before use."""
        port = ["--port", "0"] if command == "serve" else []
        home = self._folder / f"node{next(self._numbers)}"
        self.nodes.append(node := Node(home, [command, *port, *arguments], self._variables))
        self.callback(node.kill)
        return node

    def query(self, sql, *values):
        with psycopg.connect(self._url) as connection:
            return connection.execute(sql, values or None).fetchall()

    def holder(self, conversation):
        """The node that is at work on it."""
        held = "SELECT worker FROM runs WHERE conversation = %s AND status = 'running'"
        ids = [id for (id,) in self.query(held, conversation)]
        return next((node for node in self.nodes if node.id in ids), None)
