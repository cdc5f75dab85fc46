"""The `surefoot` command, and those of its subcommands that belong to no feature."""

import errno
import logging
import sys

from surefoot.kernel.errors import BadInput, SurefootError


def main() -> None:
    from surefoot.cli.app import app
    from surefoot.client.text import printable

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("Warning: %(message)s"))
    logging.getLogger("surefoot").addHandler(handler)
    for stream in (sys.stdout, sys.stderr):
        # In a pipe, the locale's code page would turn Chinese into question marks.
        encoding = None if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="replace")  # pyright: ignore[reportAttributeAccessIssue]
    try:
        app(prog_name="surefoot")
    except SurefootError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:
        where = f" ({printable(str(error.filename))})" if error.filename else ""
        fix = " Free some disk space." if error.errno == errno.ENOSPC else ""
        print(f"Error: {error.strerror or error}{where}.{fix}", file=sys.stderr)
        sys.exit(1)
