"""Where a request comes from."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query

from surefoot.kernel.errors import BadInput


async def _cwd(
    cwd: Annotated[
        str | None,
        Query(max_length=4096, description="The caller's current folder, with no symlink in it."),
    ] = None,
) -> Path | None:
    if cwd and ("\0" in cwd or not Path(cwd).is_absolute()):
        raise BadInput(f"cwd is {cwd!r}. Give an absolute path.")
    return Path(cwd) if cwd else None


Cwd = Annotated[Path | None, Depends(_cwd)]
