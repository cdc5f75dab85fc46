"""Whatever the workflow and whichever steps fail, the decisions keep their promises."""

import random

from surefoot.kernel import events as e
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.next_move import next_move
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.task import Task

ITEMS = {"t.1": "a", "t.2": "b"}


def some_task(chance):
    def step(id, depth=0):
        chained = depth < 2 and chance.random() < 0.2
        return {
            "id": id,
            "type": id,
            "command": "true",
            "scope": chance.choice(["task", "item"]),
            "chain_steps": [step(id + link, depth + 1) for link in "xy"] if chained else [],
            "repeatable": chance.random() < 0.8,
            "prehook": chance.choice([None, None, {"when": "cycle > 0"}, {"when": "cycle == 1"}]),
            "behavior": {"retries": chance.choice([0, 0, 1])},
        }

    spec = {
        "steps": [step(id) for id in ("build", "test", "pack", "deploy")],
        "loop": chance.choice([{}, {"mode": "infinite", "max_cycles": 3}]),
        "finalize": {"rules": [{"id": "all", "when": "true", "status": "qa_passed"}]},
        "max_parallel": chance.choice([1, 2]),
    }
    names = dict.fromkeys(["id", "name", "goal", "project", "workflow", "workspace"], "t")
    empty = {"agents": [], "prompts": {}, "runner": None, "variables": {}}
    return Task(**names, **empty, spec=spec, place={"work_dir": "."}, items=ITEMS)


def play(progress, fails, red):
    """`red`: the steps whose latest attempt has failed, with their items."""
    order = progress.task.order
    while not isinstance(move := next_move(progress, {x: [] for x in ITEMS}, 0), e.Ended):
        progress.apply(f.note(move))
        if isinstance(move, f.Assigned):
            slot, run, failed = move.slot, f"run_{len(progress.attempts)}", fails()
            ours = [step for step, item in red if None in (item, slot.item) or item == slot.item]
            assert all(order[step] >= order[slot.step] for step in ours)
            (red.add if failed else red.discard)((slot.step, slot.item))
            finished = f.note(f.Finished(int(failed), "It broke." if failed else None))
            progress.apply(e.Delegated(run, "", "", e.Requested(""), background=False))
            progress.apply(e.Returned(run, e.Ended("completed"), note=finished))
    assert (move.status == "failed") == bool(red)
    progress.apply(move)


def test_no_step_follows_a_failure_and_a_retry_repeats_none_that_passed():
    chance = random.Random(1)
    for _ in range(60):
        progress, red = TaskProgress([f.note(some_task(chance))]), set()
        play(progress, lambda: chance.random() < 0.25, red)
        if failed := tuple(failure.slot for failure in Failures(progress).of(None)):
            progress.apply(f.note(f.Resumed(failed=failed)))
            play(progress, lambda: False, red)
        assert not red
        passed = [attempt.slot for attempt in progress.attempts.values() if not attempt.failed]
        assert len(passed) == len({*passed})
