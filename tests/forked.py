"""The real `surefoot` command in a process of its own, spared its second of imports.

Each is forked from one process that has made them. So a test of what a command imports, or of
its terminal, starts Python itself.
"""

import multiprocessing
import os
import runpy
import signal
import sys
from contextlib import suppress
from pathlib import Path
from unittest import mock

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["preloaded"])


class Forked:
    """Like a Popen. Its stdout and stderr go to files."""

    def __init__(self, arguments, *, stdout, stderr, env=None, cwd=None):
        stdout.touch()
        stderr.touch()
        place = dict(os.environ if env is None else env), cwd or Path.cwd()
        self._process = _context.Process(
            target=_main, args=([*map(str, arguments)], *place, stdout, stderr), daemon=True
        )
        # The fork server takes its import path from its environment alone.
        with mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent)):
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            self.kill()
            raise TimeoutError("The command did not end.")
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _main(arguments, env, cwd, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for number, (path, mode) in enumerate([(Path(os.devnull), "r"), (stdout, "a"), (stderr, "a")]):
        with path.open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    runpy.run_module("surefoot", run_name="__main__")
