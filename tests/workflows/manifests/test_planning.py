import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from surefoot.kernel.errors import NotFound
from surefoot.workflows.manifests import KINDS, RESOURCE, plan_delete
from surefoot.workflows.manifests.diagnostics import walk

AGENT = ("Agent", "coder", {"driver": {"provider": "surefoot"}, "capabilities": ["plan"]})
STEP = {"id": "plan", "type": "plan", "behavior": {"retries": 2, "mustPass": ["make test"]}}
FLOW = ("Workflow", "flow", {"steps": [STEP]})
EVERY_KIND = [
    AGENT,
    FLOW,
    ("Workspace", "repo", {"root_path": ".", "qa_targets": ["qa"], "ticket_dir": "tickets"}),
    ("StepTemplate", "plan", {"prompt": "Plan {goal}"}),
    ("Project", "default", {}),
    ("EnvStore", "env", {"data": {"A": "1"}}),
    ("SecretStore", "keys", {"data": {"KEY": "hunter2"}}),
    ("RuntimePolicy", "runtime", {"runner": {"shell": "/bin/sh"}}),
    ("ExecutionProfile", "host", {}),
    ("WorkflowStore", "notes", {"backend": "local", "retention": {"ttl_days": 3}}),
    (
        "Trigger",
        "weekly",
        {"cron": {"schedule": "0 3 * * MON"}, "action": {"workflow": "flow", "workspace": "repo"}},
    ),
]


def actions(plan):
    return {change.resource.ref: change.action for change in plan.changes}


def test_every_kind_is_unchanged_after_a_round_trip_through_json(apply):
    first = apply(*EVERY_KIND)
    assert (first.errors, first.warnings) == ((), ())
    assert {resource.kind for resource in first.resources} == set(KINDS)
    stored = [RESOURCE.validate_json(RESOURCE.dump_json(one)) for one in first.resources]
    assert set(actions(apply(*EVERY_KIND, stored=stored)).values()) == {"unchanged"}


def test_a_file_may_rely_on_what_is_stored_in_its_own_project_only(apply):
    stored = apply(AGENT, project="a").resources
    assert actions(apply(FLOW, project="a", stored=stored)) == {"workflow/flow": "created"}
    assert apply(FLOW, project="b", stored=stored).errors[0].code == "no_agent_for_capability"


def test_applying_a_store_replaces_its_whole_map(apply):
    stored = apply(("EnvStore", "env", {"data": {"A": "1"}})).resources
    plan = apply(("EnvStore", "env", {"data": {"B": "2"}}), stored=stored)
    assert actions(plan) == {"envstore/env": "updated"}
    assert plan.resources[0].spec.data == {"B": "2"}


def test_prune_deletes_only_the_files_kinds_in_its_project(apply):
    stored = apply(AGENT, FLOW).resources + apply(AGENT, FLOW, project="other").resources
    plan = apply(("Workflow", "next", FLOW[2]), stored=stored, prune=True)
    assert actions(plan) == {"workflow/next": "created", "workflow/flow": "deleted"}
    assert len(plan.resources) == 4


def test_a_change_that_breaks_a_stored_resource_changes_nothing(apply):
    stored = apply(AGENT, FLOW).resources
    plan = apply(("Agent", "coder", AGENT[2] | {"enabled": False}), stored=stored)
    assert (plan.changes, plan.resources) == ((), stored)
    assert str(plan.errors[0]).startswith("stored workflow/flow spec.steps[0]: [no_agent_for")


def test_a_resource_that_another_needs_cannot_be_deleted(apply):
    stored = apply(AGENT, FLOW, project="a").resources

    def delete(ref):
        return plan_delete(ref, project="a", stored=stored)

    assert [error.resource for error in delete("agent/coder").errors] == ["workflow/flow"]
    assert actions(delete("Workflow/flow")) == {"workflow/flow": "deleted"}
    assert delete("project/a").resources == ()
    with pytest.raises(NotFound):
        delete("agent/nobody")


def test_metadata_names_the_project_unless_it_contradicts_the_one_given(apply):
    agent = ("Agent", {"name": "coder", "project": "a"}, AGENT[2])
    assert apply(agent).resources[0].project == "a"
    assert [error.code for error in apply(agent, project="b").errors] == ["project_mismatch"]


def test_a_work_dir_must_exist_and_is_stored_absolute(apply, tmp_path):
    workspace = ("Workspace", "w", {"kind": "task", "work_dir": "./repo/"})
    assert [error.code for error in apply(workspace).errors] == ["work_dir_missing"]
    (tmp_path / "repo").mkdir()
    assert apply(workspace).resources[0].spec.work_dir == str(tmp_path / "repo")


def test_all_errors_come_at_once_each_with_its_place_and_fix(apply):
    plan = apply("""\
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: flow}
spec:
  steps:
    - id: plan
      type: plan
      behavior:
        must_pass: [make]
      step_vars: {a: b}
  loop:
    mode: fixed
    enabled: false
""")
    assert [(error.line, error.code) for error in plan.errors] == [
        (10, "legacy_pipeline_variables_removed"),
        (9, "unknown_field"),
        (6, "no_agent_for_capability"),
        (11, "loop_max_cycles_required"),
    ]
    assert str(plan.errors[1]) == (
        "m.yaml:9 workflow/flow spec.steps[0].behavior.must_pass: "
        "[unknown_field] `must_pass` is unknown. Did you mean `mustPass`?"
    )


def test_a_malformed_resource_is_not_also_reported_as_absent(apply):
    flow = ("Workflow", "flow", {"steps": [STEP | {"template": "t"}]})
    plan = apply(("Agent", "coder", {"enabled": "no"}), ("StepTemplate", "t", {}), flow)
    assert [error.code for error in plan.errors] == ["parse_error", "missing_field"]


@pytest.mark.parametrize(
    "data",
    [
        *(f"{{KEY: {start}hunter2}}" for start in ("*", "!", "@", '"\\', "a,", "[")),
        "{KEY: [hunter2]}",
        "{KEY: {hunter2: 1}}",
        "{KEY:hunter2}",
        "{KEY=hunter2: x}",
        "KEY=hunter2",
        "{KEY: hunter2, KEY: hunter2}",
        "{KEY: hunter2, OTHER: '[ENCRYPTED]'}",
    ],
)
def test_no_diagnostic_repeats_a_secret(apply, data):
    envelope = "apiVersion: orchestrator.dev/v2\nkind: SecretStore\nmetadata: {name: keys}"
    plan = apply(f"{envelope}\nspec:\n  data: {data}")
    assert plan.errors
    assert "hunter2" not in repr(plan)


def test_a_stored_secret_shows_in_neither_its_repr_nor_its_hidden_form(apply):
    [store] = apply(("SecretStore", "keys", {"data": {"KEY": "hunter2"}})).resources
    assert "hunter2" not in repr(store)
    assert store.hidden().spec.data == {"KEY": "[ENCRYPTED]"}


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_value_in_any_field_gives_a_plan_and_never_a_traceback(apply, data):
    documents = [one.model_dump(mode="json") for one in apply(*EVERY_KIND).resources]
    *parents, key = data.draw(st.sampled_from([path for path, _ in walk(documents) if path]))
    parent = documents
    for part in parents:
        parent = parent[part]
    parent[key] = data.draw(st.sampled_from([None, "", "a\0", -1, True, [], [[]], {"a": {}}, [{}]]))
    plan = apply(*map(json.dumps, documents))
    assert bool(plan.errors) != bool(plan.changes)
    assert all(error.line and error.fix for error in plan.errors)
