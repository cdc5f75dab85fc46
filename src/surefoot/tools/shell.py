import glob
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool, tool
from surefoot.tools import checkouts, sandbox
from surefoot.tools.command import CommandResult, run_command
from surefoot.tools.command_line import real, simple_commands
from surefoot.tools.protected import runs_outside
from surefoot.tools.virtualenvs import changed_by
from surefoot.tools.workspace import inside, relative

_REFUSED = re.compile(
    r"read-only file system|resource busy|只读文件系统|设备或资源忙", re.IGNORECASE
)
_HOW_TO_ASK = (
    "\n[The sandbox refuses writes outside the workspace and /tmp. For a protected path in the "
    "workspace, call again with it in `allow`, and the user is asked.]"
)


def shell_with(execute: Callable[..., Awaitable[CommandResult]]) -> Tool:
    """`execute` is called as `run_command` is. A workflow step has its own."""

    @tool(effect="exec")
    async def shell(
        run: Run,
        command: str,
        timeout: Annotated[float, Field(gt=0, le=3600)] = 120,
        allow: Sequence[str] = (),
    ) -> str:
        """Run a command in the workspace, once the user approves. `timeout` is in seconds.

        It can write only there and in a private /tmp. List in `allow` any protected path that it
        must change (git's config and hooks, a virtualenv, editors' and CLIs' settings) or read
        (.env, keys).
        """
        finished = await execute(run, command, timeout, allowed=_opened(run, command, allow))
        output = finished.output
        if _REFUSED.search(output) and not sandbox.unavailable():
            output += _HOW_TO_ASK
        if finished.code is None:
            raise ToolError(f"Timed out after {timeout:g} s, and was stopped.\n{output}")
        if finished.code or finished.undone:
            raise ToolError(f"Exit code {finished.code}.\n{output}")
        return f"Exit code 0.\n{output}"

    shell.caveat, shell.risk = sandbox.caveat, _risk
    return shell


def _opened(run: Run, command: str, allow: Sequence[str]) -> list[Path]:
    paths = [inside(run, path) for path in allow]
    if confined := sandbox.usual(run.workspace, run.home):
        hidden = confined.hidden_among({*_named(command, run.workspace)})
        # What is opened can be written too, which reading `.envrc` is no reason for.
        paths += sorted(file for file in hidden if not runs_outside(file, run.workspace))
        paths += checkouts.needed_by(command, run.workspace)
    return list(dict.fromkeys([*paths, *changed_by(command, run.workspace)]))


def _named(command: str, workspace: Path) -> Iterator[Path]:
    """What its words would be as paths in the workspace, but for those that it only prints."""
    for folder, words in simple_commands(command, workspace):
        for previous, word in pairwise(words):
            is_text = words[0] in ("echo", "printf") and previous[:1] not in ("<", ">")
            if is_text or "--exclude" in f"{previous} {word}":
                continue
            name = word.rpartition("=")[2]
            is_pattern = "*" in name and "*/" not in name and Path(name).name.strip(".*")
            for match in glob.glob(name, root_dir=folder) if is_pattern else [name]:  # noqa: PTH207
                if workspace in (path := real(folder, match)).parents:
                    yield path


def _risk(run: Run, arguments: dict[str, Any]) -> str | None:
    if sandbox.unavailable():
        return "It would run with all your rights." if sandbox.needs_consent() else None
    opened = _opened(run, arguments["command"], arguments.get("allow", ()))
    names = [relative(run, p) if p != run.workspace else "the whole workspace" for p in opened]
    if not names:
        return None
    return (
        f"It may read and change what is protected in: {', '.join(names)}. "
        "That can hold secrets, or run later outside the sandbox."
    )


shell = shell_with(run_command)
