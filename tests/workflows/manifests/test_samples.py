"""Upstream's own manifests. Each refusal is checked against a second, plain reading of the file."""

import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from surefoot.workflows.manifests import RESOURCE, plan_apply
from surefoot.workflows.manifests.diagnostics import walk

SAMPLES = Path(__file__).parents[4] / "shared" / "manifests"
ABSENT = object()

pytestmark = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="upstream's manifests are not in ../shared/manifests"
)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Each file's documents and its plan, made where the folders that it expects exist."""
    scratch, results = tmp_path_factory.mktemp("samples"), {}

    def rooted(path):
        return path if path.is_relative_to(scratch) else scratch / path.relative_to("/")

    for file in sorted(SAMPLES.rglob("*.yaml")):
        documents = list(filter(None, yaml.load_all(file.read_bytes(), yaml.CSafeLoader)))
        for path, value in walk(documents):
            if path[-1:] == ("root_path",):
                rooted(scratch / value).mkdir(parents=True, exist_ok=True)
        plan = plan_apply(
            file.read_bytes(),
            file=file.name,
            folder=scratch,
            is_folder=lambda path: rooted(path).is_dir(),
            no_sandbox=lambda: None,
        )
        results[file] = documents, plan
    return results


def is_true_of(documents, error):
    [document] = (
        one
        for one in documents
        if f"{one['kind'].lower()}/{one['metadata']['name']}" == error.resource
    )
    path = tuple(int(p) if p.isdigit() else p for p in re.findall(r"\w+", error.field_path))
    key, value = path[-1], dict(walk(document)).get(path, ABSENT)
    project = document["metadata"].get("project")
    project = [one for one in documents if one["metadata"].get("project") == project]
    capabilities = {name for one in project for name in one["spec"].get("capabilities", [])}

    def names(*kinds):
        return {one["metadata"]["name"] for one in project if one["kind"] in kinds}

    match error.code:
        case "legacy_coordination_removed":
            return key == "captures" and isinstance(value, list)
        case "legacy_json_path_removed":
            return value in ("generate_items", "spawn_tasks")
        case "legacy_pipeline_variables_removed":
            fields = ("step_vars", "store_inputs", "store_outputs")
            return value == "store_put" or (key in fields and value is not ABSENT)
        case "not_supported" if key == "builtin":
            step = dict(walk(document))[path[:-1]]
            return step.get("builtin", step["type"]) in ("self_test", "self_restart", "item_select")
        case "not_supported":
            return (key in ("event", "adaptive") and value is not ABSENT) or (key, value) in [
                ("auto_rollback", True),
                ("network_mode", "allowlist"),
                ("strategy", "git_worktree"),
                ("type", "spawn_task"),
                ("kind", "CustomResourceDefinition"),
                ("apiVersion", "extensions.orchestrator.dev/v1"),
            ]
        case "missing_field":
            return key in ("type", "when") and value is ABSENT
        case "unknown_field":
            return document["kind"] == "Trigger" and key in ("goal", "concurrency_policy")
        case "CODE_REPO_QA_TARGETS_REQUIRED" | "CODE_REPO_TICKET_DIR_REQUIRED":
            return value in ("", [])
        case "no_agent_for_capability":
            return value.get("required_capability", value["type"]) not in capabilities
        case "loop_guard_required":
            return value["mode"] != "once" and "loop_guard" not in str(project)
        case "invalid_expression":
            return value.count("[") != value.count("]")
        case "unknown_store":
            return value not in names("EnvStore", "SecretStore")
        case "unknown_template":
            return value not in names("StepTemplate")
        case "unknown_execution_profile":
            return value not in names("ExecutionProfile")
    return False


def test_every_refusal_is_true_of_its_file(samples):
    untrue = [
        str(error)
        for documents, plan in samples.values()
        for error in plan.errors
        if not is_true_of(documents, error)
    ]
    assert untrue == []


def test_the_files_come_out_as_counted_by_their_first_reason(samples):
    firsts = (plan.errors[0].code if plan.errors else "accepted" for _, plan in samples.values())
    assert Counter(firsts) == {
        "accepted": 66,
        "not_supported": 17,
        "legacy_coordination_removed": 13,
        "legacy_json_path_removed": 12,
        "no_agent_for_capability": 6,
        "unknown_store": 4,
        "missing_field": 3,
        "legacy_pipeline_variables_removed": 2,
        "CODE_REPO_QA_TARGETS_REQUIRED": 1,
    }


def test_an_accepted_file_is_stored_whole_and_survives_json(samples):
    for documents, plan in samples.values():
        assert plan.errors or len(plan.resources) == len(documents)
        for resource in plan.resources:
            assert RESOURCE.validate_json(RESOURCE.dump_json(resource)) == resource
