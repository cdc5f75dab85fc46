"""The child process: fetches a model and serves it on loopback until its stdin closes.

A process of its own can be stopped in the middle of a download or a load, keeps the libraries'
logs off the terminal, and takes nothing with it when llama.cpp crashes.
"""

import os
import secrets
import sys
import threading
from pathlib import Path
from typing import Any

import xllamacpp

from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.model import Progress, Signal
from surefoot.models.local.cache import fetch
from surefoot.models.local.cores import usable_cores
from surefoot.models.local.known import known
from surefoot.models.local.names import parse
from surefoot.models.local.process import REPORT, Failed, Ready

SMALL_WINDOW = 8192
"""The documents job gives a model with this window less to do."""
LARGEST_WINDOW = 16384
PROMPT_CACHE_MB = 2048


def main(name: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        path = _locate(name)
    except SurefootError as error:
        _report(Failed(str(error), bad_input=isinstance(error, BadInput)))
        return
    _report(Progress(f"Loading {name}"))
    params = _params(path, SMALL_WINDOW if known(name) else LARGEST_WINDOW)
    server = xllamacpp.Server(params)  # pyright: ignore[reportAttributeAccessIssue]
    _report(Ready(server.listening_address, params.api_keys[0]))
    threading.Event().wait()


def _locate(name: str) -> Path:
    source = parse(name)
    if not isinstance(source, Path):
        return fetch(source, _report)
    if not source.is_file():
        raise BadInput(f"There is no file at {source}. Give the path of a GGUF model.")
    return source


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends, even by SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _report(report: Signal | Ready | Failed) -> None:
    print(REPORT.dump_json(report).decode(), flush=True)


def _params(path: Path, window: int) -> Any:
    params = xllamacpp.CommonParams()  # pyright: ignore[reportAttributeAccessIssue]
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [secrets.token_urlsafe()]
    params.ui = False
    params.verbosity = 1  # errors only
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = usable_cores()
    # llama.cpp lowers this to the length that the model was trained on, but allocates it all.
    params.n_ctx = window
    # A cancelled request is noticed only between batches.
    params.n_batch = params.n_ubatch = 128
    # Agents take turns in one slot. With similarity off, every turn saves the slot's prompt to
    # RAM and restores the best match, so no agent's history is read twice.
    params.n_parallel = 1
    params.slot_prompt_similarity = 0
    params.cache_ram_mib = PROMPT_CACHE_MB
    return params


if __name__ == "__main__":
    main(sys.argv[1])
