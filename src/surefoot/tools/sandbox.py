"""Confining a command with bubblewrap."""

import shutil
import subprocess
import sys
from functools import cache

from surefoot.environment import variable


def unavailable() -> str | None:
    """Why commands cannot be confined here, and how to change that. None if they can."""
    if (variable("SANDBOX") or "").lower() == "off":
        return "SUREFOOT_SANDBOX is off. Unset it to confine commands."
    if sys.platform != "linux":
        return "The sandbox needs Linux. Run surefoot in a Linux container or virtual machine."
    if not (bwrap := shutil.which("bwrap")):
        return "bubblewrap is not installed. Install it, as with `apt install bubblewrap`."
    return _refusal(bwrap)


@cache
def _refusal(bwrap: str) -> str | None:
    trial = [bwrap, "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "/bin/true"]
    tried = subprocess.run(trial, capture_output=True, text=True, check=False)
    if not tried.returncode:
        return None
    return f"bubblewrap cannot start ({tried.stderr.strip()}). Allow user namespaces."
