"""The `SUREFOOT_*` variables. An empty one counts as unset."""

import os
from pathlib import Path

from platformdirs import user_data_path

from surefoot.kernel.errors import BadInput


def variable(name: str) -> str | None:
    return os.environ.get(f"SUREFOOT_{name}", "").strip() or None


def data_folder(given: str | os.PathLike[str] | None = None) -> Path:
    home = Path(given or variable("HOME") or user_data_path("surefoot")).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "workers").mkdir(exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot use {home} as the data folder ({error.strerror}). Set SUREFOOT_HOME."
        ) from None
    return home
