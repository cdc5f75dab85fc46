"""The variables that decide how work is done, in a form that two processes may compare."""

import hashlib
import os
import re
from collections.abc import Mapping

KEYS = ("SUREFOOT_API_KEY", "SUREFOOT_FALLBACK_API_KEY")
VIRTUALENVS = ("VIRTUAL_ENV", "CONDA_PREFIX")

_NAME = re.compile(
    r"SUREFOOT_((LIGHT_|FALLBACK_)?MODEL|(FALLBACK_)?(BASE_URL|API_KEY)"
    r"|DATABASE_URL|SANDBOX\w*|PASS_ENV)"
)
_URL_SECRETS = re.compile(r"(?<=://).*@|\?.*")


def work_variables(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """Those that are set, with no secret in them."""
    names = [name for name in environment if _NAME.fullmatch(name) or name in VIRTUALENVS]
    found = {name: _shown(name, value) for name in names if (value := environment[name].strip())}
    if environment.get("CONDA_DEFAULT_ENV") == "base":  # Every shell has that one.
        found.pop("CONDA_PREFIX", None)
    return found


def _shown(name: str, value: str) -> str:
    if name in KEYS:
        return f"a key whose SHA-256 starts {hashlib.sha256(os.fsencode(value)).hexdigest()[:6]}"
    if name in VIRTUALENVS:
        return os.path.realpath(value)
    if name.endswith("_URL"):
        return _URL_SECRETS.sub("", value).rstrip("/").replace("postgres://", "postgresql://")
    return value.lower() if name == "SUREFOOT_SANDBOX" else value
