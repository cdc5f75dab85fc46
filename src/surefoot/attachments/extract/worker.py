"""Reads one file from stdin and writes its text, or the reason for refusing it, to stdout.

A spreadsheet's layout follows its text after a NUL, which no text has.
Any other end, be it an exception or a native crash, means that the file is damaged.
"""

import json
import resource
import sys
from contextlib import redirect_stdout, suppress

from surefoot.attachments.extract import formats, refusals
from surefoot.attachments.extract.limits import MAX_MEMORY_BYTES, MAX_SECONDS
from surefoot.attachments.extract.refusals import REFUSED
from surefoot.attachments.layout import Layout


def main() -> int:
    _limit_this_process()
    layout = Layout()
    try:
        with redirect_stdout(sys.stderr):  # some parsers print their warnings
            text = formats.read(json.loads(sys.argv[1]), sys.stdin.buffer.read(), layout)
        status, output = 0, f"{text}\0{layout.encode().decode()}"
    except refusals.Refusal as reason:
        status, output = REFUSED, str(reason)
    except (MemoryError, RecursionError):
        status, output = REFUSED, refusals.TOO_COMPLEX
    except ImportError as error:
        status, output = REFUSED, f"needs a library that did not load ({error}). Reinstall it."
    sys.stdout.buffer.write(output.encode(errors="replace"))  # no lone surrogate gets through
    return status


def _limit_this_process() -> None:
    sys.setrecursionlimit(10_000)  # each tag that an old web page never closes is a level deeper
    for kind, most in (
        (resource.RLIMIT_AS, MAX_MEMORY_BYTES),
        (resource.RLIMIT_CPU, 2 * MAX_SECONDS),  # ends a worker whose parent was killed
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # already lower, or macOS, which may refuse a memory limit
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    sys.exit(main())
