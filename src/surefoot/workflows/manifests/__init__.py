"""Reads and checks `orchestrator.dev/v2` manifests. Start at `plan_apply`.

A file goes through `yaml_reader`, `parsing` (form) and `checks` (meaning), led by `planning`.
"""

from surefoot.workflows.manifests.diagnostics import Diagnostic
from surefoot.workflows.manifests.planning import Plan, PlannedChange, plan_apply, plan_delete
from surefoot.workflows.manifests.resources import (
    DEFAULT_PROJECT,
    KINDS,
    RESOURCE,
    Agent,
    EnvStore,
    ExecutionProfile,
    Project,
    Resource,
    RuntimePolicy,
    SecretStore,
    StepTemplate,
    Trigger,
    Workflow,
    WorkflowStore,
    Workspace,
    by_name,
    candidates,
)
from surefoot.workflows.manifests.workflow import Step

__all__ = [
    "DEFAULT_PROJECT",
    "KINDS",
    "RESOURCE",
    "Agent",
    "Diagnostic",
    "EnvStore",
    "ExecutionProfile",
    "Plan",
    "PlannedChange",
    "Project",
    "Resource",
    "RuntimePolicy",
    "SecretStore",
    "Step",
    "StepTemplate",
    "Trigger",
    "Workflow",
    "WorkflowStore",
    "Workspace",
    "by_name",
    "candidates",
    "plan_apply",
    "plan_delete",
]
