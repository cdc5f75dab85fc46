# yaml-language-server: $schema=manifest.schema.json
# Three steps share one Claude Code session. The review starts another, so it knows only the files.
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: Agent
metadata: {name: claude}
spec:
  capabilities: [create_session, plan, implement, qa_review]
  driver:
    provider: claude
    options:
      # Unattended: edits and these commands go ahead, and the rest is denied without asking.
      permissionMode: deny
      allowedTools: ["Bash(orchestrator store:*)", "Bash(git status:*)", "Bash(git diff:*)"]
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: create_session}
spec:
  prompt: "Look around this project, and sum up what matters for this goal: {goal}"
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: plan}
spec:
  prompt: Write a short plan for the goal. Change no file yet.
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: implement}
spec:
  prompt: Implement your plan, and say which files you changed.
---
apiVersion: orchestrator.dev/v2
kind: StepTemplate
metadata: {name: qa_review}
spec:
  prompt: "Review the files in this project, and report whether they meet this goal: {goal}"
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: command_rules}
spec:
  # No step reaches beyond the workspace, so one that a crash interrupts is simply run again.
  steps:
    - id: create_session
      type: create_session
      scope: task
      template: create_session
      behavior:
        side_effect_class: none
        driverRequirements: {workspaceAccess: read}
    - id: plan
      type: plan
      scope: task
      template: plan
      behavior:
        side_effect_class: none
        driverRequirements: {sessionResume: true, workspaceAccess: read}
    - id: implement
      type: implement
      scope: task
      template: implement
      behavior:
        side_effect_class: workspace_only
        driverRequirements: {sessionResume: true}
    - id: qa_testing
      type: qa_review
      scope: task
      template: qa_review
      behavior:
        side_effect_class: none
        driverRequirements: {workspaceAccess: read}
