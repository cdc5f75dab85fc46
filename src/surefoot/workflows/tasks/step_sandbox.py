"""What of a step is confined, and how: by its ExecutionProfile, or else by what ran before it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from surefoot.kernel.errors import SurefootError, ToolError
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.tools.sandbox import Limit, Sandbox, unavailable, usual
from surefoot.tools.workspace import inside
from surefoot.workflows.manifests import Step
from surefoot.workflows.manifests.resources import ExecutionProfileSpec
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.task import scratch_folder
from surefoot.workflows.workspace.worktree import Worktree


class StepSandbox:
    def __init__(
        self, progress: TaskProgress, run: str, step: Step, home: Path, worktree: Worktree | None
    ) -> None:
        task, assigned = progress.task, progress.attempts[run].assigned
        self.profile = task.profiles.get(step.execution_profile or "")
        self._home, self._worktree, self._workspace = home, worktree, task.folder
        self._folder = worktree.folder if worktree else task.folder
        self._empty = scratch_folder(home, task.id).resolve() / "empty"
        self._is_shell = assigned.provider == "shell"
        self._access = step.behavior.driver_requirements.workspace_access
        attempts, earlier = progress.attempts.values(), progress.earlier_task
        own = {a.assigned.provider for a in attempts if a.assigned.agent}
        agents = own.union(*(task.left_out_before.get(a.slot.step, ()) for a in attempts))
        self._earlier, self._has_own_agent = earlier, bool(own)
        self.follows_an_agent = bool(agents or earlier)
        """Or is an agent's step itself. Its checks may then run what a model wrote."""
        # One shell agent gains nothing by planting code for the next, as it was not confined.
        self._untrusted = bool(earlier or (agents - {"shell"} if assigned.agent else agents))
        self.confines_command = self._is_shell and (self._untrusted or self._access != "write")
        """Whether the step's own command is confined where it has no profile."""

    def explained(self, failure: str) -> str:
        """With why it was confined, if nothing in its own task shows that."""
        if self.profile or self._has_own_agent or not self.of_checks:
            return failure
        why = "its workflow has an agent before it"
        if self._earlier:
            why = f"an agent of task {self._earlier[:8]} has worked in this folder"
        return (
            f"{failure}\nIt ran in a sandbox, as {why}. If it needs more, give its step an "
            "ExecutionProfile: `mode: sandbox` has the network, and `mode: host` all your rights."
        )

    @cached_property
    def of_checks(self) -> Sandbox | None:
        """Of all that runs beside the step's own process, and of our own agent's tools."""
        return self._made(by_default=self.follows_an_agent, network=False)

    def of_process(self) -> Sandbox | None:
        sandbox = self._made(by_default=self.confines_command, network=not self._untrusted)
        if not sandbox or self._access == "write":
            return sandbox
        shared = [*self._worktree.shared().values()] if self._worktree else []
        sandbox = sandbox.with_workspace_read_only()
        sandbox = replace(sandbox, writable=[x for x in sandbox.writable if x not in shared])
        if self._is_shell and self._access == "none":
            self._empty.mkdir(exist_ok=True)
            return replace(sandbox, workspace=self._empty, hidden=[self._workspace])
        return sandbox.showing(*shared)

    def _made(self, *, by_default: bool, network: bool) -> Sandbox | None:
        if self.profile:
            sandbox = _of_profile(self.profile, self._folder, self._home)
        else:
            sandbox = usual(self._folder, self._home) if by_default else None
            sandbox = sandbox and replace(sandbox, network=network)
        return self._worktree.reachable_in(sandbox) if sandbox and self._worktree else sandbox


def _of_profile(profile: ExecutionProfileSpec, workspace: Path, home: Path) -> Sandbox | None:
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
            raise ToolError(f"Refused: {path} is read-only in this step's sandbox.")
