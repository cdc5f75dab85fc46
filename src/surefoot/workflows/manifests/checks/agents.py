"""An Agent: its driver, its commands and its variables."""

from collections.abc import Iterator

from pydantic.alias_generators import to_camel

from surefoot.workflows import expressions
from surefoot.workflows.drivers import DRIVERS
from surefoot.workflows.drivers.job import HOSTED_PREFIX, set_besides
from surefoot.workflows.manifests.agent import ALL_HOSTED, HOSTED_TOOLS, AgentSpec, DriverSpec
from surefoot.workflows.manifests.checks.fields import (
    Findings,
    ProjectResources,
    inside_workspace,
    valid_command,
    valid_condition,
)
from surefoot.workflows.manifests.checks.workflows import fails_a_step
from surefoot.workflows.manifests.diagnostics import FieldPath, Finding
from surefoot.workflows.manifests.resources import (
    Agent,
    EnvStore,
    SecretStore,
)


def check_agent(agent: Agent, project: ProjectResources) -> Findings:
    spec, driver, at = agent.spec, agent.spec.driver, ("spec", "driver")
    invalid = [
        Finding(("spec", *path), "driver_config_invalid", message, fix)
        for path, message, fix in _misconfigured(spec)
    ]
    yield from invalid
    for path in () if invalid else _unhonoured(driver):
        message = f"The {driver.provider} driver cannot honour `{path[-1]}`."
        fix = "Remove it, or use another driver."
        yield Finding((*at, *path), "driver_option_unsupported", message, fix)
    if driver.transport == "sdk" and not invalid and not fails_a_step(agent, project):
        message, fix = "The sdk transport cannot run.", "Use `transport: cli`."
        yield Finding((*at, "transport"), "driver_transport_unavailable", message, fix)
    if driver.raw_args:
        message = "Raw arguments can undo a step's limits, and the server has no unsafe mode."
        code = "driver_raw_args_unsafe_mode_required"
        yield Finding((*at, "rawArgs"), code, message, "Use `options` instead.")
    hosted = [HOSTED_PREFIX + name for name in HOSTED_TOOLS]
    for index, name in enumerate(driver.options.allowed_tools):
        if name.startswith(HOSTED_PREFIX) and name not in (*hosted, *ALL_HOSTED):
            path, fix = (*at, "options", "allowedTools", index), f"Use one of {', '.join(hosted)}."
            yield Finding(path, "unknown_tool", f"`{name}` is not a hosted tool.", fix)
    yield from inside_workspace((*at, "options", "cwd"), driver.options.cwd or "")
    yield from valid_command(("spec", "command"), spec.command)
    for index, rule in enumerate(spec.command_rules):
        path = ("spec", "command_rules", index)
        yield from valid_condition(path, rule.when, expressions.PREHOOK_VARIABLES)
        yield from valid_command((*path, "command"), rule.command)
    yield from _env(spec, project)


def _misconfigured(spec: AgentSpec) -> Iterator[tuple[FieldPath, str, str]]:
    driver, provider = spec.driver, spec.driver.provider
    if provider == "shell" and not spec.command:
        yield ("command",), "A shell driver needs a command.", "Add one, or change `provider`."
    for field in ("command", "command_rules"):
        if provider != "shell" and getattr(spec, field):
            yield (field,), f"The {provider} driver makes its own command.", f"Remove `{field}`."
    for block in ("shell", "claude", "codex"):
        if block != provider and getattr(driver, block):
            yield ("driver", block), f"The provider is {provider}.", f"Remove the `{block}` block."
    if driver.raw_args and not driver.unsafe_raw_args:
        yield ("driver", "rawArgs"), "Raw arguments need consent.", "Add `unsafeRawArgs: true`."
    needs_prompt = driver.shell and driver.shell.require_prompt_placeholder
    if needs_prompt and spec.prompt_delivery == "arg" and "{prompt}" not in (spec.command or ""):
        yield ("command",), "`requirePromptPlaceholder` is set.", "Put {prompt} in the command."


def _unhonoured(driver: DriverSpec) -> Iterator[FieldPath]:
    options = driver.job_options()
    if driver.provider == "surefoot":
        names = set_besides(
            options, "max_turns", "budget_cap_usd", "permission_mode", "allowed_tools"
        )
        names += [name for name in ("binary", "cwd") if (vars(driver) | vars(driver.options))[name]]
    else:
        names = DRIVERS[driver.provider].unsupported(options)
    for name in names:
        yield (to_camel(name),) if name in vars(driver) else ("options", to_camel(name))


def _env(spec: AgentSpec, project: ProjectResources) -> Findings:
    stores = [one for one in project.resources if isinstance(one, EnvStore | SecretStore)]
    for index, entry in enumerate(spec.env):
        wanted = entry.ref_value
        path = ("spec", "env", index, "refValue" if wanted else "fromRef")
        name = wanted.name if wanted else entry.from_ref
        yield from project.require(path, "unknown_store", name, "EnvStore", "SecretStore")
        named = [store for store in stores if store.name == name]
        if len(named) > 1:
            message = f"`{name}` is both an EnvStore and a SecretStore."
            yield Finding(path, "duplicate_resource", message, "Rename one.")
        elif wanted and named and wanted.key not in named[0].spec.data:
            message = f"`{name}` has no key `{wanted.key}`."
            yield Finding((*path, "key"), "unknown_store_key", message, "Add it to the store.")
