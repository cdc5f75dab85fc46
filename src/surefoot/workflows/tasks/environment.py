"""A step's variables: those that it inherits from the server, and those its agent declares."""

import os
from collections.abc import Sequence

from surefoot.kernel.errors import BadInput
from surefoot.tools.variables import ordinary
from surefoot.workflows import manifests as m
from surefoot.workflows.drivers import DRIVERS
from surefoot.workflows.manifests.agent import AgentSpec
from surefoot.workflows.manifests.resources import Runner


def inherited(runner: Runner | None, provider: str) -> dict[str, str]:
    """A RuntimePolicy replaces the ordinary variables. The provider's own still pass."""
    needed = DRIVERS[provider].inherits

    def passes(name: str) -> bool:
        if runner is None:
            return needed(name)
        listed = runner.policy == "unsafe" or name in runner.env_allowlist
        return listed or (needed(name) and not ordinary(name))

    return {k: v for k, v in os.environ.items() if passes(k) and not k.startswith("SUREFOOT_")}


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
