"""Conversations and tasks on three workers, while workers, Postgres and the provider all fail.

The seed decides the faults and their order. When they strike depends on the machine.
"""

import json
import random
import re
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import httpx2
import psycopg
from cluster import Cluster
from support import agent_of, heard, turn_of, wait_for

from surefoot.testing import Fault, LoopbackProvider, Reply, call

STRIKES = ("kill", "freeze", "restart postgres", "drain")
FAULTS = (Fault(429, retry_after=0.2), Fault(500), Fault(message="Half a rep", cut=True))
FAULT_RATE = 0.1
TASK_EVERY = 5
AT_ONCE = 24

WORKFLOW = """
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: pay}
spec:
  steps:
    - {id: think, type: think, command: sleep 0.3}
    - id: pay
      type: pay
      command: "echo paid >> {goal}.tally; sleep 0.3"
      behavior: {side_effect_class: non_idempotent_external}
"""


@dataclass
class Report:
    endings: Counter = field(default_factory=Counter)
    strikes: Counter = field(default_factory=Counter)
    provider_faults: int = 0
    acknowledged: int = 0
    replies_stored: int = 0
    replies_lost: int = 0
    """Given to a worker that was killed or frozen before it could store them."""
    effects: int = 0
    outcomes_unknown: int = 0
    violations: list = field(default_factory=list)


class Provider(LoopbackProvider):
    """Numbers each reply, so that the log shows which of the requests for a turn it holds."""

    def __init__(self, seed):
        super().__init__(self._reply)
        self.served = defaultdict(dict)
        """For each turn, the number of each reply, and the node that it went to."""
        self._asking = threading.local()
        self.faults = 0
        self._seed, self._numbers, self._asked = seed, count(), Counter()

    def _answer(self, path, raw):
        self._asking.node = json.loads(raw)["model"]
        return super()._answer(path, raw)

    def _reply(self, request):
        name, agent, turn = heard(request).split()[0], agent_of(request), turn_of(request)
        key, number = f"{name}/{agent}/{turn}", next(self._numbers)
        self._asked[key] += 1
        dice = random.Random(f"{self._seed} {key} {self._asked[key]}")
        time.sleep(dice.uniform(0.05, 0.3))
        if dice.random() < FAULT_RATE:
            self.faults += 1
            return dice.choice(FAULTS)
        self.served[key][number] = self._asking.node
        calls = {
            ("main", 0): [
                call("delegate_task", profile="coder", task=name, background=dice.random() < 0.5),
                call("fs_list_dir", path="empty"),
            ],
            ("coder", 0): [call("shell", command=f"echo paid >> {name}.tally; sleep 0.2")],
        }
        return Reply(f"{key} #{number}", tuple(calls.get((agent, turn), ())))


def soak(folder, postgres, conversations, seed, outages=(0, 2, 12)):
    """It goes on past `conversations` until each kind of fault has struck."""
    report = Report()
    (work := folder / "work" / "empty").mkdir(parents=True)
    with (
        Provider(seed) as provider,
        Cluster(folder, postgres.database(), provider.url) as cluster,
        ThreadPoolExecutor(AT_ONCE + 1) as pool,
    ):
        server, *workers = [cluster.start(command) for command in ("serve", *["worker"] * 3)]
        for node in cluster.nodes:
            node.ready()
        users = Users(server, work.parent, seed)
        saboteur = Saboteur(cluster, postgres, workers, seed, outages)
        striking, numbers = pool.submit(saboteur.strike), count()

        def keep_busy(_):
            names = []
            while not striking.done() and (
                (number := next(numbers)) < conversations or len(saboteur.strikes) < len(STRIKES)
            ):
                names.append(users.act(number))
            return names

        try:
            names = [name for names in pool.map(keep_busy, range(AT_ONCE)) for name in names]
        finally:
            saboteur.done.set()
        striking.result()
        users.attend_strays(cluster)
        report.strikes = saboteur.strikes
        _audit(cluster, provider, users, names, saboteur.victims, report)
    return report


class Users:
    """They retry whatever was not acknowledged, as people do, and grant every approval."""

    def __init__(self, server, work, seed):
        self.server, self.work, self._seed = server, work, seed
        self.acknowledged = []
        applied = server.api.post("/resources", params={"folder": str(work)}, content=WORKFLOW)
        assert applied.json()["errors"] == []

    def act(self, number):
        dice = random.Random(f"{self._seed} {number}")
        if number % TASK_EVERY == 0:
            name, task = self._insist("/tasks", lambda name: {"goal": name}, f"task{number}")
            self._attend(task["task"]["id"])
            return name
        first = lambda name: {"text": name, "workspace": str(self.work)}  # noqa: E731
        name, sent = self._insist("/conversations", first, f"chat{number}")
        time.sleep(dice.uniform(0, 1))
        route = f"/conversations/{sent['conversation']}/messages"
        self._insist(route, lambda text: {"text": text}, f"{name}-more")
        self._attend(sent["conversation"])
        return name

    def _insist(self, route, body, stem):
        for attempt in range(20):
            response = self.server.api.post(route, json=body(name := f"{stem}-{attempt}"))
            if response.is_success:
                self.acknowledged.append(name)
                return name, response.json()
            assert response.status_code == 503, response.text
        raise AssertionError(f"{route} never answered")

    def _attend(self, id):
        """Only by looking: the event stream would take a conversation over by itself."""

        def ended():
            time.sleep(0.5)
            with suppress(httpx2.HTTPStatusError):
                result = self.server.result(id)
                for card in result["cards"]:
                    if (card["kind"], card["status"]) == ("approval", "waiting"):
                        route = f"/conversations/{id}/cards/{card['id']}"
                        self.server.api.post(route, json={"answer": "yes"})
                return result["status"] not in ("running", "waiting")

        with suppress(AssertionError):  # The audit names what has not ended.
            wait_for(ended, 150)

    def attend_strays(self, cluster):
        """Those whose first message was stored, though its commit was not acknowledged."""
        unfinished = "SELECT DISTINCT conversation FROM runs WHERE status IN ('running', 'waiting')"
        for (id,) in cluster.query(unfinished):
            self._attend(id)


class Saboteur:
    """Strikes in rounds of every kind, in a seeded order, and only while a worker holds runs."""

    def __init__(self, cluster, postgres, workers, seed, outages):
        self.strikes, self.victims, self.done = Counter(), set(), threading.Event()
        self._cluster, self._postgres, self._workers = cluster, postgres, workers
        self._dice, self._outages, self._thawing = random.Random(seed), outages, None

    def strike(self):
        while not self.done.is_set():
            for kind in self._dice.sample(STRIKES, len(STRIKES)):
                self.done.wait(self._dice.uniform(0.5, 2))
                if victim := self._busiest():
                    getattr(self, f"_{kind.replace(' ', '_')}")(victim)
                    self.strikes[kind] += 1
            if self._thawing:
                self._thawing.join()

    def _busiest(self):
        while not self.done.wait(0.05):
            rows = self._cluster.query("SELECT worker FROM runs WHERE status = 'running'")
            held = Counter(id for (id,) in rows)
            if held[(node := max(self._workers, key=lambda node: held[node.id])).id]:
                return node
        return None

    def _restart_postgres(self, _):
        self._postgres.crash()
        time.sleep(self._dice.choice(self._outages))
        self._postgres.start()

    def _kill(self, node):
        self.victims.add(node.home.name)
        self._replace(node, "SIGKILL")

    def _drain(self, node):
        self._replace(node, "SIGTERM")

    def _replace(self, node, signal):
        node.signal(signal)
        self._workers.remove(node)
        self._workers.append(self._cluster.start("worker").ready())

    def _freeze(self, node):
        def struck_off():
            time.sleep(0.5)
            with suppress(psycopg.OperationalError):
                return not self._cluster.query("SELECT 1 FROM workers WHERE id = %s", node.id)

        def thaw():
            wait_for(struck_off, 120)
            time.sleep(3)  # For its heirs to get ahead of it.
            node.signal("SIGCONT")
            self._workers.append(node)

        self.victims.add(node.home.name)
        node.signal("SIGSTOP")
        self._workers.remove(node)
        self._thawing = threading.Thread(target=thaw)
        self._thawing.start()


def _audit(cluster, provider, users, names, victims, report):
    def require(condition, violation):
        if not condition:
            report.violations.append(violation)

    bodies = cluster.query("SELECT conversation, body FROM events")
    log = [(conversation, json.loads(body)) for conversation, body in bodies]
    messages = [(id, e["text"]) for id, e in log if e["type"] == "requested"]
    conversation_of = {text: id for id, text in messages}
    for id, agent, status in cluster.query("SELECT conversation, agent, status FROM runs"):
        if agent in ("main", "coder"):
            require(status == "completed", f"{agent} in {id} is {status}")
            report.endings[f"{agent} {status}"] += 1
        else:
            require(status in ("completed", "cancelled"), f"{agent} in {id} is {status}")
    for task in users.server.api.get("/tasks").json():
        # A step that must not be repeated waits for a person, if its worker died.
        require(task["status"] in ("completed", "interrupted"), f"{task['id']}: {task['status']}")
        report.endings[f"task {task['status']}"] += 1

    report.acknowledged = len(users.acknowledged)
    times = Counter(text for _, text in messages)
    for text in users.acknowledged:
        # A chat's first message is also its child's task.
        due = 2 if re.fullmatch(r"chat\d+-\d+", text) else 1
        require(times[text] == due, f"{text} is in the log {times[text]} times")

    report.provider_faults = provider.faults
    replies = [e["reply"]["text"].split(" #") for _, e in log if e["type"] == "replied"]
    report.replies_stored = len(replies)
    report.replies_lost = sum(map(len, provider.served.values())) - len(replies)
    require(len(dict(replies)) == len(replies), "a turn has two replies")
    for key, number in replies:
        again = [node for later, node in provider.served[key].items() if later > int(number)]
        require(not again, f"{key} was asked for again, by {again}. The victims: {victims}")
        lost = {node for other, node in provider.served[key].items() if other != int(number)}
        require(lost <= victims, f"{lost - victims} dropped a reply to {key}")

    unknown = {id for id, e in log if e["type"] == "resulted" and "outcome unknown" in e["text"]}
    unknown |= {id for id, e in log if e["type"] == "ended" and e["status"] == "cancelled"}
    report.outcomes_unknown = len(unknown)
    for name in names:
        tally = users.work / f"{name}.tally"
        effects = len(tally.read_text().split()) if tally.exists() else 0
        report.effects += effects
        excused = effects == 0 and conversation_of[name] in unknown
        require(effects == 1 or excused, f"{name} was paid {effects} times")
    require(report.effects > len(names) / 2, "most side effects never happened")
    for node in cluster.nodes:
        require("Traceback" not in node.said, f"{node.home.name} said {node.said}")
