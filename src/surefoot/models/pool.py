"""The `chat` and `light` models: opened at first use, and then shared by every run."""

import asyncio
from collections import defaultdict
from typing import Literal

from surefoot.kernel.model import Listener, Model
from surefoot.models import Throttle, open_model
from surefoot.models.choice import ModelChoice

Role = Literal["chat", "light"]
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
        spec = (role == "light" and choice.light) or choice.chat
        if not (spec is None or isinstance(spec, str)):
            return spec
        credentials = choice.credentials(spec)
        throttle = self._throttles[(spec or "").partition("/")[0], *credentials.values()]
        throttle.cap = limit
        key = (spec, *credentials.values())
        async with self._opening[key]:
            if key not in self._open:
                self._open[key] = await open_model(
                    spec, **credentials, listen=listen, throttle=throttle
                )
        return self._open[key]

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()
