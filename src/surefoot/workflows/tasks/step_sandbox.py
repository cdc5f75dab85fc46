"""A step's sandbox, from its ExecutionProfile."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from surefoot.kernel.errors import SurefootError, ToolError
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.tools.sandbox import Limit, Sandbox, unavailable
from surefoot.tools.workspace import inside
from surefoot.workflows.manifests.resources import ExecutionProfileSpec


def sandbox_of(profile: ExecutionProfileSpec, workspace: Path, home: Path) -> Sandbox | None:
    """Makes the writable folders that are missing, since only what exists can be mounted."""
    if profile.mode == "host":
        return None
    if reason := unavailable():  # `apply` checked, but maybe on another machine or another day.
        raise SurefootError(f"[sandbox_unavailable] The step's profile demands one. {reason}")
    writable = [workspace / Path(path).expanduser() for path in profile.writable_paths]
    for path in writable:
        if path.resolve().is_relative_to(workspace) and not (path.exists() or path.is_symlink()):
            path.mkdir(parents=True, exist_ok=True)
    if profile.fs_mode == "inherit" or (profile.fs_mode == "workspace_rw_scoped" and not writable):
        writable.insert(0, workspace)
    readable = [workspace / Path(path).expanduser() for path in profile.readable_paths]
    limits: dict[Limit, int | None] = {
        # Not the address space, of which Node and the JVM reserve far more than they use.
        "data": profile.max_memory_mb and profile.max_memory_mb * 2**20,
        "cpu": profile.max_cpu_seconds,
        "nproc": profile.max_processes and profile.max_processes + 1,  # One is bubblewrap's.
        "nofile": profile.max_open_files,
    }
    return Sandbox(
        workspace,
        home,
        writable,
        [path for path in readable if path not in writable],
        network=profile.network_mode == "inherit",
        limits={name: value for name, value in limits.items() if value},
    )


class WritesOnlyWhereAllowed(Guarantee):
    """Our own agent's file tools run in the server, so they are held to the profile here."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> None:
        writers = [t.name for t in run.agent.tools if isinstance(t, Tool) and t.effect == "write"]
        path = arguments.get("path") if tool in writers else None
        if path is not None and not self._sandbox.may_write(inside(run, path)):
            raise ToolError(f"Refused: {path} is read-only in this step's ExecutionProfile.")
