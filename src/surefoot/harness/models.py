"""The `chat` and `light` models: opened at first use, and then shared by every run."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from surefoot.kernel.model import Listener, Model
from surefoot.models import Throttle, check_model, open_model


class Access(TypedDict):
    base_url: str | None
    api_key: str | None


@dataclass(frozen=True)
class ModelChoice:
    chat: str | Model | None = None
    light: str | Model | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)

    def check(self) -> None:
        for spec in (self.chat, self.light):
            if isinstance(spec, str):
                check_model(spec, **self.access(spec))

    def access(self, spec: str | None) -> Access:
        """The URL and key are the chat provider's, and are never sent to another."""
        hosted = isinstance(self.chat, str) and not self.chat.startswith("local/")
        if hosted and (spec or "").partition("/")[0] != str(self.chat).partition("/")[0]:
            return {"base_url": None, "api_key": None}
        return {"base_url": self.base_url, "api_key": self.api_key}


_Key = tuple[object, ...]


class Models:
    """A model stays open when the choice changes, as a run may be in the middle of a reply."""

    def __init__(self) -> None:
        self._open: dict[_Key, Model] = {}
        self._opening: defaultdict[_Key, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._throttles: defaultdict[_Key, Throttle] = defaultdict(Throttle)

    async def get(
        self,
        choice: ModelChoice,
        role: Literal["chat", "light"],
        listen: Listener,
        limit: int | None = None,
    ) -> Model:
        """`limit` caps the calls at once to the model's provider, from now on."""
        spec = (role == "light" and choice.light) or choice.chat
        if not (spec is None or isinstance(spec, str)):
            return spec
        access = choice.access(spec)
        throttle = self._throttles[(spec or "").partition("/")[0], *access.values()]
        throttle.cap = limit
        key = (spec, *access.values())
        async with self._opening[key]:
            if key not in self._open:
                self._open[key] = await open_model(spec, **access, listen=listen, throttle=throttle)
        return self._open[key]

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()
