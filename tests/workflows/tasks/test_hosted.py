import json

import pytest
from support import outcomes

from surefoot.testing import LoopbackProvider, call

HOSTING = {"driverRequirements": {"toolHosting": "stdio"}}
REPO = {"qa_targets": ["qa"], "ticket_dir": "tickets"}
TEST = {
    "id": "test",
    "command": "echo heron is missing; test -e heron",
    "prehook": {"when": "false"},
}


def agent(*allowed, provider="surefoot", **options):
    options["allowedTools"] = [*map(named, allowed or ["*"])]
    driver = {"provider": provider, "options": options}
    return "Agent", "it", {"driver": driver, "capabilities": ["a", "qa_testing"]}


def named(tool):
    return f"mcp__orch__{tool}"


def use(tool, /, **arguments):
    return call(named(tool), **arguments)


def one_document(host):
    (host.folder / "qa").mkdir()
    (host.folder / "qa" / "doc.md").touch()


def test_a_step_gets_only_the_listed_tools_and_only_if_it_asks(host, model):
    provider = model(["One.", "Two."])
    steps = [{"id": "a", "behavior": HOSTING}, {"id": "b", "type": "a"}]
    host.define(steps, agent("mark_done", "scan_tickets"))
    host.run(goal="Go.")
    offered = [[t.name for t in r.tools if t.name.startswith("mcp__")] for r in provider.requests]
    assert offered == [[named("mark_done"), named("scan_tickets")], []]


def test_generated_items_cross_the_item_steps_with_their_labels_and_values(host, model):
    first = [{"id": "./b.md", "label": "乙", "vars": {"way": "it's slow"}}, {"id": "gone"}]
    script = [
        [use("generate_items", items=[{"id": id}]) for id in ("../x", "/x", " ", "a\nb")],
        use("generate_items", items=[{"id": "twice"}, {"id": "./twice"}]),
        use("generate_items", items=first[1:]),
        use("generate_items", items=first[:1], replace=True),
        use("generate_items", items=[{"id": "c"}]),
        "Done.",
    ]
    provider = model(script)
    each = {"id": "each", "scope": "item", "command": "echo {rel_path} {item_label} {way} >> seen"}
    host.define([{"id": "a", "behavior": HOSTING}, each], agent())
    view = host.run(goal="Go.")
    assert [o.error for o in outcomes(provider.requests[-1])] == [True] * 5 + [False] * 3
    assert host.lines("seen") == ["b.md 乙 it's slow", "c c {way}"]
    assert [(i["path"], i["status"]) for i in view["items"]] == [
        ("b.md", "qa_passed"),
        ("c", "qa_passed"),
    ]


def test_a_metric_ends_the_loop(host, model):
    script = [
        step for n in (0.4, 0.9) for step in (use("record_metric", name="score", value=n), "Ok.")
    ]
    model(script)
    loop = {"mode": "fixed", "max_cycles": 3, "enabled": False}
    loop["convergence_expr"] = [{"when": "metrics.score > 0.8", "reason": "good"}]
    host.define([{"id": "a", "behavior": HOSTING}], agent(), loop=loop)
    task = host.run(goal="Go.")["task"]
    assert (task["cycle"], task["stop_reason"]) == (2, "good")


@pytest.mark.parametrize(
    ("step", "mark", "must_pass", "status"),
    [
        ("a", use("mark_done", summary="Looks right."), "true", "verified"),
        ("a", use("mark_done", summary="Looks right."), "false", "unresolved"),
        ("qa_testing", use("mark_item", status="qa_failed"), "true", "qa_failed"),
    ],
)
def test_a_mark_counts_only_if_its_step_succeeds(host, model, step, mark, must_pass, status):
    model([mark, "Done."])
    host.define([{"id": step, "behavior": HOSTING | {"mustPass": [must_pass]}}], agent())
    assert host.run(goal="Go.")["items"][0]["status"] == status


def test_a_ticket_needs_failing_tests_and_outranks_a_mark(host, model):
    script = [[use("create_ticket"), use("create_ticket"), use("mark_done")], "Done."] * 2
    provider = model(script)
    one_document(host)
    steps = [{"id": "a", "scope": "item", "behavior": HOSTING}, TEST]
    host.define(steps, agent(), place=REPO)
    assert host.run(goal="Go.")["items"][0]["status"] == "unresolved"
    [ticket] = (host.folder / "tickets").iterdir()
    assert "heron is missing" in ticket.read_text()

    ticket.unlink()
    (host.folder / "heron").touch()
    assert host.run(goal="Go.")["items"][0]["status"] == "verified"
    assert "the tests pass" in outcomes(provider.requests[-1])[0].text


def test_claude_uses_the_hosted_tools_over_mcp(clis, host, no_sandbox):
    allowed = ("run_tests", "create_ticket", "scan_tickets", "mark_item")
    script = [
        use("run_tests", target="workspace"),
        use("create_ticket"),
        use("scan_tickets"),
        use("mark_item", status="splendid"),
        call("Bash", command="orchestrator store put s k 1"),
        use("mark_item", status="qa_failed", summary="No heron."),
        "Done.",
    ]
    one_document(host)
    profile = "ExecutionProfile", "p", {"mode": "host" if no_sandbox else "sandbox"}
    step = {"id": "a", "scope": "item", "behavior": HOSTING, "execution_profile": "p"}
    with LoopbackProvider(script) as provider:
        claude = agent(*allowed, provider="claude", env=clis.claude_environment(provider))
        host.define([step, TEST], claude, profile, place=REPO)
        view = host.run(goal="Go.")
        assert view["approvals"], host.log(view)
        view = host.answer(view, "yes")
    offered = {tool["name"] for tool in provider.bodies[0]["tools"] if "mcp__" in tool["name"]}
    assert offered == set(map(named, allowed))
    [ticket] = (host.folder / "tickets").iterdir()
    log = host.log(view)
    assert "heron is missing" in json.dumps(provider.bodies[1])
    assert f'{{"count":1,"tickets":["tickets/{ticket.name}"]}}' in log
    assert "Invalid arguments. status" in log and "Step a sets the status qa_failed" in log
    assert view["task"]["status"] == "failed"
