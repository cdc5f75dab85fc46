"""Whether another program starts on this machine."""

import asyncio
import subprocess

from surefoot.kernel.errors import SurefootError

START_SECONDS = 60


async def try_program(name: str, command: list[str], fix: str) -> str:
    """Returns the last line that it prints. `fix` is the advice if it fails."""
    try:
        done = await asyncio.to_thread(
            subprocess.run, command, input=b"", capture_output=True, timeout=START_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SurefootError(f"{name} does not start ({error}). {fix}") from None
    output = done.stderr if done.returncode else done.stdout
    said = output.decode(errors="replace").strip().rpartition("\n")[2][:200]
    if done.returncode:
        raise SurefootError(f"{name} does not start ({said or f'exit {done.returncode}'}). {fix}")
    return said
