"""Which models to use, and how to reach them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from surefoot.kernel.errors import BadInput
from surefoot.kernel.model import Model
from surefoot.models import check_model, has_price
from surefoot.models.endpoint import KEY_SOURCE
from surefoot.settings.environment import variable

Role = Literal["chat", "light", "fallback"]


class Credentials(TypedDict):
    base_url: str | None
    api_key: str | None
    key_source: str
    """Where the key is from, or is to be put."""


@dataclass(frozen=True)
class ModelChoice:
    chat: str | Model | None = None
    light: str | Model | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    fallback: str | Model | None = None
    fallback_base_url: str | None = None
    fallback_api_key: str | None = field(default=None, repr=False)

    @property
    def is_set(self) -> bool:
        return self != ModelChoice()

    @property
    def key_provider(self) -> str | None:
        """Whose `base_url` and `api_key` are: the first of the models that is hosted."""
        return next(filter(None, map(_provider, (self.chat, self.light, self.fallback))), None)

    def or_environment(self) -> "ModelChoice":
        """Whatever is None comes from its variable."""
        return ModelChoice(
            self.chat or variable("MODEL"),
            self.light or variable("LIGHT_MODEL"),
            self.base_url or variable("BASE_URL"),
            self.api_key or variable("API_KEY"),
            self.fallback or variable("FALLBACK_MODEL"),
            self.fallback_base_url or variable("FALLBACK_BASE_URL"),
            self.fallback_api_key or variable("FALLBACK_API_KEY"),
        )

    def variables(self) -> dict[str, str]:
        """Those that would make this choice."""
        values = {
            "MODEL": self.chat or "local",
            "LIGHT_MODEL": self.spec("light") or "local",
            "BASE_URL": self.base_url,
            "API_KEY": self.api_key,
            "FALLBACK_MODEL": self.fallback,
            "FALLBACK_BASE_URL": self.fallback_base_url,
            "FALLBACK_API_KEY": self.fallback_api_key,
        }
        return {f"SUREFOOT_{name}": x for name, x in values.items() if isinstance(x, str)}

    def unpriced(self, roles: Iterable[Role]) -> str | None:
        """The first of these models whose cost cannot be known. Blocks while the prices load."""
        for role in roles:
            spec = self.spec(role)
            if isinstance(spec, str) and not has_price(spec, **self.credentials(role)):
                return spec
        return None

    def check(self) -> None:
        for role in ("chat", "light", "fallback"):
            if isinstance(spec := self.spec(role), str):
                check_model(spec, **self.credentials(role))

    def spec(self, role: Role) -> str | Model | None:
        """None is the embedded model, or no fallback."""
        if role == "fallback":
            return self.fallback
        return (role == "light" and self.light) or self.chat

    def credentials(self, role: Role) -> Credentials:
        """The chat provider's URL and key are never sent to another provider or server."""
        url, key, source = None, None, KEY_SOURCE
        if _provider(self.spec(role)) == self.key_provider:
            url, key = self.base_url, self.api_key
        if role == "fallback" and self.fallback_base_url:
            url, key = self.fallback_base_url, None
        elif role == "fallback" and self.fallback_api_key and url:
            raise BadInput(
                f"The fallback model {self.fallback} has a key of its own, but would be asked at "
                "SUREFOOT_BASE_URL. Set SUREFOOT_FALLBACK_BASE_URL to where that key belongs."
            )
        if role == "fallback" and (self.fallback_api_key or not key):
            key, source = self.fallback_api_key, "SUREFOOT_FALLBACK_API_KEY"
        return {"base_url": url, "api_key": key, "key_source": source}


def _provider(spec: str | Model | None) -> str | None:
    """None unless it is hosted."""
    provider = spec.strip().partition("/")[0] if isinstance(spec, str) else None
    return None if provider == "local" else provider
