"""Starts and stops the child process in serve.py, which reports in lines of JSON."""

import asyncio
import os
import re
import sys
import tempfile
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from surefoot.kernel.errors import BadInput, ModelError, SurefootError
from surefoot.kernel.model import Listener, Signal


@dataclass(frozen=True)
class Ready:
    url: str
    key: str
    type: Literal["ready"] = "ready"


@dataclass(frozen=True)
class Failed:
    reason: str
    bad_input: bool
    type: Literal["failed"] = "failed"


REPORT: TypeAdapter[Signal | Ready | Failed] = TypeAdapter(Signal | Ready | Failed)


@asynccontextmanager
async def serving(name: str, listen: Listener) -> AsyncIterator[Ready]:
    with tempfile.TemporaryFile() as log:
        child = await asyncio.create_subprocess_exec(
            # -P: a module in the user's folder must not shadow one of ours.
            *(sys.executable, "-P", "-m", "surefoot.models.local.serve", name),
            stdin=PIPE,
            stdout=PIPE,
            stderr=log,
            # Threads that spin while they wait are many times slower on a busy machine.
            env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        try:
            assert child.stdout
            async for line in child.stdout:
                match REPORT.validate_json(line):
                    case Ready() as ready:
                        yield ready
                        return
                    case Failed(reason, bad_input):
                        raise BadInput(reason) if bad_input else ModelError(reason)
                    case signal:
                        listen(signal)
            status = await child.wait()
            log.seek(0)
            raise _diagnose(name, status, log.read().decode(errors="replace"))
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()


def _diagnose(name: str, status: int, log: str) -> SurefootError:
    """xllamacpp raises the same error for every failure. The cause is only in the log."""
    if unknown := re.search(r"unknown model architecture: ('.*')", log):
        return BadInput(
            f"{name} has the architecture {unknown[1]}, which this llama.cpp does not support. "
            "Upgrade xllamacpp, or choose another model."
        )
    cause = re.search(r"error loading model: (.*)", log)
    path = re.search(r"failed to load model '(.*)'", log)
    if cause and path:
        return BadInput(
            f"{path[1]} is damaged or is not a GGUF model ({cause[1]}). "
            "Delete it and download it again."
        )
    detail = re.search(r" E (.+)", log) or re.search(r"(.+)\n*\Z", log)
    return ModelError(
        f"{name} did not start (exit status {status}): {detail[1] if detail else 'no message'}. "
        "If memory is short, choose a smaller model."
    )
