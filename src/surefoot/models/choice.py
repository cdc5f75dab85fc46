"""Which models to use, and how to reach them."""

from dataclasses import dataclass, field
from typing import TypedDict

from surefoot.kernel.model import Model
from surefoot.models import check_model
from surefoot.settings.environment import variable


class Credentials(TypedDict):
    base_url: str | None
    api_key: str | None


@dataclass(frozen=True)
class ModelChoice:
    chat: str | Model | None = None
    light: str | Model | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)

    @property
    def is_set(self) -> bool:
        return self != ModelChoice()

    def or_environment(self) -> "ModelChoice":
        """Whatever is None comes from its variable."""
        return ModelChoice(
            self.chat or variable("MODEL"),
            self.light or variable("LIGHT_MODEL"),
            self.base_url or variable("BASE_URL"),
            self.api_key or variable("API_KEY"),
        )

    def check(self) -> None:
        for spec in (self.chat, self.light):
            if isinstance(spec, str):
                check_model(spec, **self.credentials(spec))

    def credentials(self, spec: str | None) -> Credentials:
        """The URL and key are the chat provider's, and are never sent to another."""
        hosted = isinstance(self.chat, str) and not self.chat.startswith("local/")
        if hosted and (spec or "").partition("/")[0] != str(self.chat).partition("/")[0]:
            return {"base_url": None, "api_key": None}
        return {"base_url": self.base_url, "api_key": self.api_key}
