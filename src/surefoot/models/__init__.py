"""Every provider, behind the kernel's `Model`. Importing this loads no client and no price list."""

import asyncio

from surefoot.kernel.model import Listener, Model
from surefoot.models.endpoint import KEY_SOURCE, resolve
from surefoot.models.prices import ModelInfo
from surefoot.models.throttle import Throttle

__all__ = ["Throttle", "check_model", "has_price", "is_local", "open_model"]


def check_model(
    spec: str | None, *, base_url: str | None, api_key: str | None, key_source: str = KEY_SOURCE
) -> None:
    """Raises BadInput for whatever can be known to be wrong without asking the provider."""
    if spec and not is_local(spec):
        resolve(spec, base_url, api_key, key_source)


def has_price(spec: str, *, base_url: str | None, api_key: str | None, key_source: str) -> bool:
    return is_local(spec) or ModelInfo(resolve(spec, base_url, api_key, key_source)).has_price


async def open_model(
    spec: str | None,
    *,
    base_url: str | None,
    api_key: str | None,
    listen: Listener,
    key_source: str = KEY_SOURCE,
    throttle: Throttle | None = None,
    has_fallback: bool = False,
) -> Model:
    """Opens `provider/name`, or the embedded local model if `spec` is None.

    Models of one provider share a `throttle`. The embedded model queues its calls itself.
    """
    if spec and not is_local(spec):
        from surefoot.models.hosted import HostedModel  # Its patterns are slow to compile.

        endpoint = resolve(spec, base_url, api_key, key_source)
        return await asyncio.to_thread(
            HostedModel, endpoint, throttle or Throttle(), has_fallback=has_fallback
        )

    from surefoot.models.local import open_local

    return await open_local((spec or "").partition("/")[2] or None, listen)


def is_local(spec: str | None) -> bool:
    return (spec or "local").partition("/")[0] == "local"
