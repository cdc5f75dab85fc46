"""The models: opened at first use, and then shared by every run."""

import asyncio
from collections import defaultdict

from surefoot.kernel.model import Listener, Model
from surefoot.models import Throttle, is_local, open_model
from surefoot.models.choice import ModelChoice, Role

_Key = tuple[object, ...]


class ModelPool:
    """A model stays open when the choice changes, as a run may be in the middle of a reply."""

    def __init__(self) -> None:
        self._open: dict[_Key, Model] = {}
        self._opening: defaultdict[_Key, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._throttles: defaultdict[_Key, Throttle] = defaultdict(Throttle)

    async def get(
        self, choice: ModelChoice, role: Role, listen: Listener, limit: int | None
    ) -> Model:
        """`limit` caps the calls at once to the model's provider, from now on."""
        spec = choice.spec(role)
        if not (spec is None or isinstance(spec, str)):
            return spec
        credentials = choice.credentials(role)
        account = credentials["base_url"], credentials["api_key"]
        throttle = self._throttles[(spec or "").partition("/")[0], *account]
        throttle.cap = limit
        has_fallback = not is_local(spec) and role != "fallback" and choice.fallback is not None
        key = (spec, has_fallback, *account)
        async with self._opening[key]:
            if key not in self._open:
                self._open[key] = await open_model(
                    spec, **credentials, listen=listen, throttle=throttle, has_fallback=has_fallback
                )
        return self._open[key]

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()
