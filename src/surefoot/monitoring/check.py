"""One line of the doctor's report."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Literal

from surefoot.kernel.errors import SurefootError


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["pass", "warn", "fail"]
    """`fail` stops every job, and `warn` at most those that need this part."""
    detail: str
    """What was found and, unless it passed, how to fix it."""


class Untried(SurefootError):
    """Nothing is known to be wrong."""


async def checked(
    name: str, trial: Awaitable[str], *, otherwise: Literal["warn", "fail"] = "fail"
) -> Check:
    try:
        return Check(name, "pass", await trial)
    except Exception as error:  # Whatever is broken, the other checks are still wanted.
        said = error if isinstance(error, SurefootError) else f"{type(error).__name__}: {error}"
        status = "warn" if isinstance(error, Untried) else otherwise
        return Check(name, status, " ".join(str(said).split()))
