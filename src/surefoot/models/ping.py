"""Asking a model for a word, to see that it can be reached."""

import asyncio
import time

from pydantic import BaseModel

from surefoot.kernel.errors import ModelError, SurefootError
from surefoot.kernel.model import Prompt, Request, Retry, Signal
from surefoot.kernel.run import seconds_since
from surefoot.models import open_model
from surefoot.models.choice import ModelChoice, Role

TEST_SECONDS = 30


class ModelTest(BaseModel):
    seconds: float
    problem: str | None


async def ping(choice: ModelChoice, role: Role | None = None) -> ModelTest:
    """With no role, the chat model is asked, once the names and keys of all have been checked."""
    began, problem = time.monotonic(), None
    try:
        if not role:
            choice.check()
        await _ask(choice, role or "chat")
    except TimeoutError:
        problem = f"The model gave no answer in {TEST_SECONDS} s. Check the base URL."
    except SurefootError as error:
        problem = str(error)
    return ModelTest(seconds=seconds_since(began), problem=problem)


async def _ask(choice: ModelChoice, role: Role) -> None:
    def refuse_to_wait(signal: Signal) -> None:
        if isinstance(signal, Retry) and signal.seconds:
            raise ModelError(f"{signal.reason}.")

    spec = choice.spec(role)
    if not (spec is None or isinstance(spec, str)):
        return
    model = await open_model(spec, **choice.credentials(role), listen=refuse_to_wait)
    try:
        async with asyncio.timeout(TEST_SECONDS):
            await model.reply(Request("", [Prompt("Say OK.")], max_tokens=16), refuse_to_wait)
    finally:
        await model.close()
