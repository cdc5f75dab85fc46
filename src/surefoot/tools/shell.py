from typing import Annotated

from pydantic import Field

from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import tool
from surefoot.tools import sandbox
from surefoot.tools.command import run_command


@tool(effect="exec")
async def shell(
    run: Run, command: str, timeout: Annotated[float, Field(gt=0, le=3600)] = 120
) -> str:
    """Run a command in the workspace, once the user approves. `timeout` is in seconds.

    Keep files in the workspace: those elsewhere may be gone by the next command.
    """
    finished = await run_command(run, command, timeout)
    if finished.code is None:
        raise ToolError(f"Timed out after {timeout:g} s, and was stopped.\n{finished.output}")
    if finished.code:
        raise ToolError(f"Exit code {finished.code}.\n{finished.output}")
    return f"Exit code 0.\n{finished.output}"


shell.caveat = sandbox.caveat
