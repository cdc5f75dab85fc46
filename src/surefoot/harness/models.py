"""The `chat` and `light` models: opened at first use, and then shared by every run."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from surefoot.kernel.model import Listener, Model
from surefoot.models import check_model, open_model


@dataclass(frozen=True)
class ModelChoice:
    chat: str | Model | None
    light: str | Model | None
    base_url: str | None
    api_key: str | None


class Models:
    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._open: dict[str | None, Model] = {}
        self._opening = asyncio.Lock()

    def check(self) -> None:
        for spec in (self._choice.chat, self._choice.light):
            if isinstance(spec, str):
                check_model(spec, **self._access(spec))

    async def get(self, role: Literal["chat", "light"], listen: Listener) -> Model:
        spec = (role == "light" and self._choice.light) or self._choice.chat
        if not (spec is None or isinstance(spec, str)):
            return spec
        if spec not in self._open:
            async with self._opening:
                if spec not in self._open:
                    self._open[spec] = await open_model(spec, **self._access(spec), listen=listen)
        return self._open[spec]

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()

    def _access(self, spec: str | None) -> dict[str, str | None]:
        """The URL and key are the chat provider's, and are never sent to another."""
        chat = self._choice.chat
        hosted = isinstance(chat, str) and not chat.startswith("local/")
        if hosted and (spec or "").partition("/")[0] != str(chat).partition("/")[0]:
            return {"base_url": None, "api_key": None}
        return {"base_url": self._choice.base_url, "api_key": self._choice.api_key}
