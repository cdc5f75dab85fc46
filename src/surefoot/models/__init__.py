"""Every provider, behind the kernel's `Model`. Importing this loads no SDK and no price list."""

import asyncio

from surefoot.kernel.model import Listener, Model
from surefoot.models.endpoint import resolve
from surefoot.models.hosted import HostedModel

__all__ = ["check_model", "open_model"]


def check_model(spec: str | None, *, base_url: str | None, api_key: str | None) -> None:
    """Raises BadInput for whatever can be known to be wrong without asking the provider."""
    if spec and not _is_local(spec):
        resolve(spec, base_url, api_key)


async def open_model(
    spec: str | None, *, base_url: str | None, api_key: str | None, listen: Listener
) -> Model:
    """Opens `provider/name`, or the embedded local model if `spec` is None."""
    if spec and not _is_local(spec):
        return await asyncio.to_thread(HostedModel, resolve(spec, base_url, api_key))

    from surefoot.models.local import open_local

    return await open_local((spec or "").partition("/")[2] or None, listen)


def _is_local(spec: str) -> bool:
    return spec.partition("/")[0] == "local"
