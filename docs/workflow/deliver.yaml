# yaml-language-server: $schema=manifest.schema.json
# Plan, implement, test and review, again and again until `make test` passes.
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: Agent
metadata: {name: coder}
spec:
  capabilities: [plan, implement, review]
  driver: {provider: surefoot} # or claude, or codex
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: plan}
spec:
  prompt: |
    Plan this change, and edit nothing yet: {goal}

    Failing tests of the last round, if any:
    {test_failures}

    The last review, if any:
    {review_output}
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: implement}
spec:
  prompt: Implement your plan.
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: review}
spec:
  prompt: |
    Someone else changed this project to meet a goal: {goal}
    Read the code, and list what is wrong or missing. Their change:
    {diff}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: deliver}
spec:
  steps:
    - id: plan # A new session in each cycle, so `implement` never continues the reviewer's.
      type: plan
      template: plan
      behavior:
        side_effect_class: none
        driverRequirements: {workspaceAccess: read}
    - id: implement
      type: implement
      template: implement
      behavior:
        side_effect_class: workspace_only
        driverRequirements: {sessionResume: true}
    - id: test
      type: test
      command: make test # In the sandbox, with no network: the Makefile may be the model's.
      behavior:
        side_effect_class: workspace_only
        mustPass: [make test] # Once they pass, this checks that they really ran.
    - id: review
      type: review
      template: review
      behavior:
        side_effect_class: none
        driverRequirements: {workspaceAccess: read}
    - id: loop_guard
      type: loop_guard
  loop: {mode: infinite, max_cycles: 5}
  safety: {min_cycle_interval_secs: 0}
