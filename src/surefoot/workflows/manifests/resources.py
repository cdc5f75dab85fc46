"""The kinds of resource. `RESOURCE.dump_json` and `validate_json` store and restore any of them."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AliasChoices, ConfigDict, Field, JsonValue, TypeAdapter

from surefoot.workflows.manifests.agent import AgentSpec
from surefoot.workflows.manifests.sections import (
    CamelSection,
    Count,
    Flag,
    LenientSection,
    Name,
    Positive,
    Section,
    Text,
    VariableName,
)
from surefoot.workflows.manifests.workflow import WorkflowSpec

DEFAULT_PROJECT = "default"
HIDDEN_SECRET = "[ENCRYPTED]"


class Metadata(LenientSection):
    name: Name
    project: Name | None = None
    description: str | None = None
    labels: dict[str, str] = Field(default_factory=dict)
    annotations: dict[str, str] = Field(default_factory=dict)


class Envelope(LenientSection):
    api_version: Literal["orchestrator.dev/v2"] = Field(alias="apiVersion")
    metadata: Metadata

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def project(self) -> str:
        return self.metadata.project or DEFAULT_PROJECT

    @property
    def ref(self) -> str:
        """`kind/name` as the command line spells it; unique within a project."""
        return f"{type(self).__name__.lower()}/{self.name}"


class WorkspaceSpec(LenientSection):
    kind: Literal["code_repo", "task"] = "code_repo"
    work_dir: str = Field(default="", validation_alias=AliasChoices("work_dir", "root_path"))
    """Must exist. A relative path starts from the folder where `apply` runs."""
    qa_targets: tuple[Text, ...] = ()
    ticket_dir: str = ""
    artifacts_dir: Text | None = None
    self_referential: Flag = False
    health_policy: JsonValue = None


class Workspace(Envelope):
    kind: Literal["Workspace"]
    spec: WorkspaceSpec


class Agent(Envelope):
    kind: Literal["Agent"]
    spec: AgentSpec


class Workflow(Envelope):
    kind: Literal["Workflow"]
    spec: WorkflowSpec


class StepTemplateSpec(Section):
    prompt: Text
    description: str | None = None


class StepTemplate(Envelope):
    kind: Literal["StepTemplate"]
    spec: StepTemplateSpec


class ProjectSpec(Section):
    description: str | None = None


class Project(Envelope):
    kind: Literal["Project"]
    spec: ProjectSpec = Field(default_factory=ProjectSpec)


class VariablesSpec(Section):
    data: dict[VariableName, str] = Field(repr=False)


class EnvStore(Envelope):
    kind: Literal["EnvStore"]
    spec: VariablesSpec


class SecretStore(Envelope):
    kind: Literal["SecretStore"]
    spec: VariablesSpec

    def hidden(self) -> "SecretStore":
        """What a reader may be shown."""
        spec = VariablesSpec(data=dict.fromkeys(self.spec.data, HIDDEN_SECRET))
        return self.model_copy(update={"spec": spec})


class ExecutionProfileSpec(Section):
    mode: Literal["host", "sandbox"] = "host"
    fs_mode: Literal["inherit", "workspace_readonly", "workspace_rw_scoped"] = "inherit"
    writable_paths: tuple[Text, ...] = ()
    readable_paths: tuple[Text, ...] = ()
    network_mode: Literal["inherit", "deny", "allowlist"] = "inherit"
    network_allowlist: tuple[Text, ...] = ()
    max_memory_mb: Positive | None = None
    max_cpu_seconds: Positive | None = None
    max_processes: Positive | None = None
    max_open_files: Positive | None = None


class ExecutionProfile(Envelope):
    kind: Literal["ExecutionProfile"]
    spec: ExecutionProfileSpec


class Runner(LenientSection):
    shell: Text = "/bin/bash"
    shell_arg: Text = "-c"
    executor: Literal["shell"] = "shell"
    policy: Literal["allowlist", "unsafe"] = "allowlist"
    allowed_shells: tuple[Text, ...] = ("/bin/bash", "/bin/zsh", "/bin/sh")
    allowed_shell_args: tuple[Text, ...] = ("-lc", "-c")
    env_allowlist: tuple[VariableName, ...] = ("PATH", "HOME", "USER", "LANG", "TERM")
    redaction_patterns: tuple[str, ...] = ()


class Resume(LenientSection):
    auto: Flag = True


class RuntimePolicySpec(LenientSection):
    runner: Runner = Field(default_factory=Runner)
    resume: Resume = Field(default_factory=Resume)
    observability: JsonValue = None


class RuntimePolicy(Envelope):
    kind: Literal["RuntimePolicy"]
    spec: RuntimePolicySpec


class Cron(Section):
    schedule: Text
    """Minute, hour, day of month, month and day of week."""
    timezone: Text = "UTC"


class TriggerAction(Section):
    workflow: Text
    workspace: Text
    args: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    start: Flag = True


class HistoryLimit(Section):
    successful: Count | None = None
    failed: Count | None = None


class Throttle(CamelSection):
    min_interval: Count = 0
    """In seconds."""


class TriggerSpec(CamelSection):
    cron: Cron | None = None
    event: JsonValue = None
    action: TriggerAction
    concurrency_policy: Literal["Forbid", "Allow", "Replace"] = "Forbid"
    suspend: Flag = False
    history_limit: HistoryLimit | None = None
    throttle: Throttle = Field(default_factory=Throttle)


class Trigger(Envelope):
    kind: Literal["Trigger"]
    spec: TriggerSpec


class Retention(Section):
    max_entries: Positive | None = None
    ttl_days: Positive | None = None


class WorkflowStoreSpec(LenientSection):
    provider: Text = Field(default="local", validation_alias=AliasChoices("provider", "backend"))
    base_path: Text | None = None
    value_schema: JsonValue = Field(default=None, alias="schema")
    retention: Retention = Field(default_factory=Retention)


class WorkflowStore(Envelope):
    kind: Literal["WorkflowStore"]
    spec: WorkflowStoreSpec = Field(default_factory=WorkflowStoreSpec)


Resource = (
    Workspace
    | Agent
    | StepTemplate
    | Workflow
    | Project
    | EnvStore
    | SecretStore
    | RuntimePolicy
    | ExecutionProfile
    | WorkflowStore
    | Trigger
)
KINDS: dict[str, type[Resource]] = {kind.__name__: kind for kind in get_args(Resource)}
RESOURCE: TypeAdapter[Resource] = TypeAdapter(
    Annotated[Resource, Field(discriminator="kind")],
    config=ConfigDict(defer_build=True, hide_input_in_errors=True),
)

R = TypeVar("R", bound=Resource)


def by_name(resources: Iterable[Resource], kind: type[R]) -> dict[str, R]:
    """One kind among a project's resources."""
    return {resource.name: resource for resource in resources if isinstance(resource, kind)}


def candidates(resources: Iterable[Resource], capability: str) -> list[Agent]:
    """The agents among a project's resources that may run a step."""
    agents = by_name(resources, Agent).values()
    return [one for one in agents if one.spec.enabled and capability in one.spec.capabilities]
