import pytest

SHELL = {"provider": "shell"}


def agent(driver=None, name="a", **spec):
    driver = driver or {"provider": "claude"}
    return "Agent", name, {"driver": driver, "capabilities": ["plan"], **spec}


def flow(step=None, **spec):
    return "Workflow", "w", {"steps": [{"id": "plan", "type": "plan", **(step or {})}], **spec}


def needing(**requirements):
    return flow({"behavior": {"driverRequirements": requirements}})


def trigger(**cron):
    action = {"workflow": "w", "workspace": "here"}
    return "Trigger", "t", {"cron": {"schedule": "0 3 * * 1", **cron}, "action": action}


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


HERE = ("Workspace", "here", {"kind": "task"})
STORE = ("EnvStore", "s", {"data": {"A": "1"}})
CHILD = {"id": "child", "type": "x", "command": "true"}
INVARIANT = {"name": "i", "command": "true"}
OURS = agent({"provider": "surefoot"})
SPAWNS = {"behavior": {"post_actions": [{"type": "spawn_tasks", "from_var": "x"}]}}


@pytest.mark.parametrize(
    ("code", "resources"),
    [
        ("driver_config_invalid", [agent(SHELL)]),
        ("driver_config_invalid", [agent(command="true")]),
        ("driver_config_invalid", [agent({"provider": "claude", "codex": {}})]),
        (
            "driver_config_invalid",
            [agent(SHELL | {"shell": {"requirePromptPlaceholder": True}}, command="true")],
        ),
        ("driver_transport_unavailable", [agent({"provider": "codex", "transport": "sdk"})]),
        ("path_outside_workspace", [agent({"provider": "codex", "options": {"cwd": "a/../.."}})]),
        (
            "secret_value_placeholder_rejected",
            [("SecretStore", "s", {"data": {"A": "[ENCRYPTED]"}})],
        ),
        (
            "CODE_REPO_WORK_DIR_REQUIRED",
            [("Workspace", "w", {"qa_targets": ["q"], "ticket_dir": "t"})],
        ),
        (
            "TASK_WORKSPACE_QA_FIELDS_FORBIDDEN",
            [("Workspace", "w", {"kind": "task", "ticket_dir": "t"})],
        ),
        (
            "TASK_WORKSPACE_SELF_REFERENTIAL_FORBIDDEN",
            [("Workspace", "w", {"kind": "task", "self_referential": True})],
        ),
        (
            "legacy_coordination_removed",
            [agent(), flow({"behavior": {"captures": [{"var": "a"}]}})],
        ),
        ("legacy_json_path_removed", [flow({"chain_steps": [CHILD | SPAWNS]})]),
        ("legacy_pipeline_variables_removed", [agent(), flow({"store_inputs": [{"key": "k"}]})]),
        (
            "legacy_runner_executor_removed",
            [("RuntimePolicy", "r", {"runner": {"executor": "streaming"}})],
        ),
        ("shell_not_allowed", [("RuntimePolicy", "r", {"runner": {"shell": "/bin/fish"}})]),
        ("unknown_kind", [("workflow", "w", {})]),
        ("unknown_field", [agent(), flow(retries=1)]),
        ("unknown_builtin", [flow({"builtin": "deploy"})]),
        ("unknown_template", [agent(), flow({"template": "t"})]),
        ("unknown_execution_profile", [agent(), flow({"execution_profile": "p"})]),
        ("unknown_store", [agent(env=[{"fromRef": "s"}])]),
        (
            "unknown_store_key",
            [STORE, agent(env=[{"name": "B", "refValue": {"name": "s", "key": "B"}}])],
        ),
        ("unknown_workflow", [HERE, trigger()]),
        ("unknown_workspace", [agent(), flow(), trigger()]),
        ("invalid_schedule", [agent(), flow(), HERE, trigger(schedule="61 * * * *")]),
        ("invalid_schedule", [agent(), flow(), HERE, trigger(schedule="0 0 31 2 *")]),
        ("invalid_schedule", [agent(), flow(), HERE, trigger(schedule="0 0 3 * * 1")]),
        ("invalid_timezone", [agent(), flow(), HERE, trigger(timezone="Mars/Olympus")]),
        ("invalid_expression", [agent(), flow({"prehook": {"when": "cycle = 1"}})]),
        ("unsafe_placeholder", [flow({"command": "eval {goal}"})]),
        ("duplicate_resource", [STORE, STORE]),
        ("duplicate_resource", [STORE, ("SecretStore", *STORE[1:]), agent(env=[{"fromRef": "s"}])]),
        ("duplicate_step_id", [flow({"chain_steps": [CHILD, CHILD]})]),
        ("duplicate_step_id", [agent(), flow(safety={"invariants": [INVARIANT, INVARIANT]})]),
        ("missing_field", [agent(), flow(safety={"invariants": [{"name": "i"}]})]),
        ("no_enabled_step", [flow({"enabled": False})]),
        ("loop_guard_required", [agent(), flow(loop={"mode": "infinite"})]),
        ("agent_step_required", [flow({"builtin": "init_once", "execution_profile": "p"})]),
        ("unknown_execution_profile", [flow({"command": "true", "execution_profile": "p"})]),
        ("parse_error", [agent(env=[{"name": "A"}])]),
        ("parse_error", [flow({"behavior": {"on_failure": {"action": "set_status"}}})]),
        ("parse_error", [flow(loop={"max_cycles": 0})]),
        ("parse_error", ["# nothing"]),
        ("not_supported", [flow({"type": "self_test"})]),
        ("not_supported", [agent(), flow({"tty": True})]),
        ("not_supported", [agent(), flow(dynamic_steps=[{"id": "x"}])]),
        (
            "not_supported",
            [agent(), flow({"behavior": {"post_actions": [{"type": "spawn_task"}]}})],
        ),
        (
            "unknown_tool",
            [agent({"provider": "claude", "options": {"allowedTools": ["mcp__orch__x"]}})],
        ),
    ],
)
def test_each_fault_gets_its_own_code_and_no_other(apply, code, resources):
    assert codes(apply(*resources).errors) == [code]


@pytest.mark.parametrize(
    ("code", "resources"),
    [
        ("legacy_agent_command_deprecated", [("Agent", "a", {"command": "true"})]),
        ("unknown_field", [agent(), flow({"foobar": 1})]),
        ("not_supported", [("ExecutionProfile", "p", {"network_mode": "deny"})]),
        ("not_supported", [agent(), needing(toolHosting="stdio")]),
        ("unknown_variable", [agent(), flow({"prehook": {"when": "cylce > 1"}})]),
        ("not_supported", [agent(health_policy={"disease_threshold": 2})]),
        ("not_supported", [agent(), flow(adaptive={"enabled": False})]),
        ("not_supported", [flow({"chain_steps": [CHILD | {"tty": True, "enabled": False}]})]),
    ],
)
def test_what_cannot_change_the_outcome_only_warns(apply, code, resources):
    plan = apply(*resources)
    assert (codes(plan.warnings), plan.errors) == ([code], ())


@pytest.mark.parametrize(
    ("field", "resources"),
    [
        ("steps[0].stall_timeout_secs", [OURS, flow({"stall_timeout_secs": 9})]),
        ("safety.stall_timeout_secs", [OURS, flow(safety={"stall_timeout_secs": 9})]),
        ("promptDelivery", [agent(promptDelivery="stdin")]),
        ("steps[0].builtin", [flow({"command": "true", "builtin": "init_once"})]),
        ("steps[0].command", [flow({"command": "true", "chain_steps": [CHILD]})]),
        ("steps[0].timeout_secs", [flow({"timeout_secs": 9, "chain_steps": [CHILD]})]),
        ("steps[0].max_parallel", [OURS, flow({"max_parallel": 2})]),
        ("steps[0].scope", [OURS, flow({"is_guard": True, "scope": "item"})]),
        ("steps[0].chain_steps[0].scope", [flow({"chain_steps": [CHILD | {"scope": "item"}]})]),
        ("steps[0].chain_steps[0].is_guard", [flow({"chain_steps": [CHILD | {"is_guard": True}]})]),
        (
            "steps[0].behavior.on_failure.status",
            [OURS, flow({"behavior": {"on_failure": {"status": "unresolved"}}})],
        ),
        ("loop.max_cycles", [OURS, flow(loop={"max_cycles": 3})]),
        ("loop.convergence_expr", [OURS, flow(loop={"convergence_expr": [{"when": "true"}]})]),
        (
            "safety.invariants[0].check_at",
            [OURS, flow(safety={"invariants": [INVARIANT | {"check_at": ["after_implement"]}]})],
        ),
    ],
)
def test_a_field_that_has_no_effect_where_it_stands_is_named(apply, field, resources):
    plan = apply(*resources)
    assert ([warning.field_path for warning in plan.warnings], plan.errors) == (
        [f"spec.{field}"],
        (),
    )


def test_a_field_in_its_proper_place_gets_no_warning(apply):
    step = {"scope": "item", "max_parallel": 2, "stall_timeout_secs": 9}
    assert apply(agent(), flow(step, safety={"invariants": [INVARIANT]})).warnings == ()


def test_unmet_driver_requirements_come_in_the_formats_order(apply):
    needs = needing(permissionEvents=True, sessionResume=True, toolHosting="stdio", multiTurn=True)
    assert codes(apply(agent(SHELL, command="true"), needs).errors) == [
        "driver_multi_turn_required",
        "driver_tool_hosting_required",
        "driver_session_resume_required",
        "driver_permission_events_required",
    ]


def test_every_enabled_candidate_must_meet_the_requirements(apply):
    def errors(enabled):
        shell = agent(SHELL, name="b", command="true", enabled=enabled)
        return codes(apply(agent(), shell, needing(sessionResume=True)).errors)

    assert (errors(True), errors(False)) == (["driver_session_resume_required"], [])


def test_the_sdk_transport_gets_its_own_code_only_if_nothing_earlier_fired(apply):
    sdk = agent({"provider": "claude", "transport": "sdk"})
    assert codes(apply(sdk, flow()).errors) == [
        "driver_workspace_sandbox_required",
        "driver_guaranteed_cancel_required",
    ]
    harmless = {"side_effect_class": "none", "driverRequirements": {"workspaceAccess": "none"}}
    plan = apply(sdk, flow({"behavior": harmless}))
    assert codes(plan.errors) == ["driver_transport_unavailable"]


def test_raw_arguments_are_refused(apply):
    raw = agent({"provider": "claude", "rawArgs": ["--x"], "unsafeRawArgs": True})
    assert codes(apply(raw).errors) == ["driver_raw_args_unsafe_mode_required"]


def test_a_steps_timeout_comes_from_the_nearest_place_that_sets_one(apply):
    def timeout(step, **safety):
        timed = agent({"provider": "codex", "options": {"timeoutSecs": 3}})
        coder, workflow = apply(timed, flow(step, safety=safety)).resources
        [step] = workflow.spec.steps
        return workflow.spec.timeout_secs(step, coder.spec.driver), workflow.spec.timeout_secs(step)

    assert timeout({"timeout_secs": 1}, step_timeout_secs=2) == (1, 1)
    assert timeout({}, step_timeout_secs=2) == (2, 2)
    assert timeout({}) == (3, 1800)
