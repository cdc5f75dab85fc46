"""A step's variables: those that it inherits from the server, and those its agent declares."""

import os
from collections.abc import Mapping, Sequence

from surefoot.kernel.errors import BadInput
from surefoot.tools.variables import for_commands, ordinary
from surefoot.workflows import manifests as m
from surefoot.workflows.drivers import DRIVERS
from surefoot.workflows.manifests.agent import AgentSpec
from surefoot.workflows.manifests.resources import Runner
from surefoot.workflows.workspace.worktree import Worktree


def inherited(runner: Runner | None, provider: str) -> dict[str, str]:
    """A RuntimePolicy replaces what any command gets. The provider's own still pass."""
    needed = DRIVERS[provider].inherits

    def passes(name: str) -> bool:
        if runner is None:  # A CLI needs the password of a proxy to reach its model.
            return provider != "shell" and needed(name)
        listed = runner.policy == "unsafe" or name in runner.env_allowlist
        return listed or (needed(name) and not ordinary(name))

    whole = {k: v for k, v in os.environ.items() if passes(k) and not k.startswith("SUREFOOT_")}
    return whole if runner else for_commands(os.environ) | whole


def with_own_sources(environment: Mapping[str, str], worktree: Worktree | None) -> dict[str, str]:
    if not (worktree and (paths := worktree.python_path())):
        return dict(environment)
    given = filter(None, [environment.get("PYTHONPATH")])
    return {**environment, "PYTHONPATH": os.pathsep.join([*paths, *given])}


def declared(agent: AgentSpec, resources: Sequence[m.Resource]) -> dict[str, str]:
    """Stores are read now and are not pinned, or their values would be in the log."""
    stores = {r.name: r.spec.data for r in resources if isinstance(r, m.EnvStore | m.SecretStore)}
    environment = dict(agent.driver.options.env)
    try:
        for entry in agent.env:
            if entry.from_ref:
                environment |= stores[entry.from_ref]
            elif entry.name:
                ref = entry.ref_value
                environment[entry.name] = stores[ref.name][ref.key] if ref else entry.value or ""
    except KeyError as missing:
        raise BadInput(
            f"The agent's `env` needs {missing}, which is gone. Apply it again."
        ) from None
    return environment
