from typing import Annotated

from pydantic import Field, StringConstraints

from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import tool

NonBlank = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


@tool(effect="read")
async def confirm_choice(
    run: Run,
    question: NonBlank,
    options: Annotated[list[NonBlank], Field(min_length=2, max_length=8)],
) -> None:
    """Ask the user to pick one of a few short options, and wait for the answer."""
    if len(set(options)) < len(options):
        raise ToolError("Invalid arguments. options: each must be different. Call again.")
    run.offer(question, options)
