"""A result too large for the window is kept as a blob, which the model can page through."""

from typing import Annotated

from pydantic import Field

from surefoot.kernel.errors import ToolError
from surefoot.kernel.prompts import prompt
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip
from surefoot.kernel.tool import tool

MAX_RESULT_TOKENS = 12_000
_ID_LENGTH = 12
"""A small model cannot copy a whole hash."""


def page(run: Run, text: str) -> str:
    """As much of the text as one result may hold."""
    return clip(text, min(run.window // 5, MAX_RESULT_TOKENS))


async def fit(run: Run, text: str) -> tuple[str, str | None]:
    """The text for the model, and the blob if that is not all of it."""
    # The slack is for a tool that pages itself and adds a line on how to go on.
    if len(start := page(run, text)) + 200 >= len(text):
        return text, None
    blob = await run.blobs.put(text.encode(errors="replace"))
    return prompt("spilled", text=start, total=len(text), blob=blob[:_ID_LENGTH]), blob


@tool(effect="read")
async def read_result(run: Run, id: str, offset: Annotated[int, Field(ge=0)] = 0) -> str:
    """Read on in a result that was cut, from a character offset."""
    blob = next((blob for blob in run.state.spilled if blob[:_ID_LENGTH] == id), None)
    if blob is None:
        raise ToolError(f"No result has the id {id!r}.")
    text = (await run.blobs.get(blob)).decode()
    part = page(run, text[offset:])
    end = offset + len(part)
    return f"{part}\n\n[Go on with offset={end} of {len(text)}.]" if end < len(text) else part
