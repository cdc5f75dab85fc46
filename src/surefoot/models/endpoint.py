"""From a model's name and the environment to where requests go, and with which key."""

import os
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from urllib.parse import urlsplit

from surefoot.kernel.errors import BadInput
from surefoot.models.presets import PRESETS, Preset

KEY_SOURCE = "SUREFOOT_API_KEY"


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    preset: Preset
    url: str | None
    """None leaves it to LiteLLM."""
    key: str | None = field(default=None, repr=False)
    key_source: str = KEY_SOURCE

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}"

    @property
    def is_providers_own(self) -> bool:
        return _server(self.url) == _server(self.preset.url)

    @property
    def is_claude(self) -> bool:
        """Through whichever provider."""
        return "claude" in self.model.lower()

    @property
    def origin(self) -> str:
        """Opaque fields are filed under this, and go back nowhere else.

        It holds the model because one gateway fronts many vendors.
        """
        return f"{self.name}@{urlsplit(self.url or '').hostname or ''}"


def resolve(
    spec: str, base_url: str | None, api_key: str | None, key_source: str = KEY_SOURCE
) -> Endpoint:
    provider, _, model = spec.strip().partition("/")
    if not provider or not model:
        raise BadInput(
            f"The model {spec!r} is not written as provider/name, "
            "such as openai/gpt-6.1-sol, anthropic/claude-sonnet-5-5 or ollama/qwen3."
        )
    preset = PRESETS.get(provider) or _through_litellm(provider)
    own_url = os.environ.get(preset.url_variable or "") or preset.url
    url = base_url or own_url
    url = url and _checked_url(url, preset)

    if preset.url_variable and _server(url) != _server(preset.url):
        preset = _compatible(preset, url, own_key=_server(url) == _server(own_url))

    source = key_source if api_key else preset.key_variable or key_source
    key = (api_key or os.environ.get(preset.key_variable or "", "")).strip()
    endpoint = Endpoint(provider, model, preset, url, key or None, source)
    if not key and preset.key_variable and endpoint.is_providers_own:
        raise BadInput(f"{spec} needs a key. Set {preset.key_variable} or {key_source}.")
    if not (key.isascii() and key.isprintable()):
        raise BadInput(f"{source} holds a character that no key has. Copy the key again.")
    return endpoint


def _compatible(preset: Preset, url: str | None, own_key: bool) -> Preset:
    """For someone else's server that speaks this provider's protocol."""
    key_variable = preset.key_variable if own_key else None
    route = "chat" if preset.route == "responses" else preset.route  # Few others speak Responses.
    for known in PRESETS.values():
        if known.route == route and _server(known.url) == _server(url):
            return replace(known, key_variable=key_variable or known.key_variable)
    return Preset(key_variable=key_variable, route=route, priced_as=preset.priced_as)


def _through_litellm(provider: str) -> Preset:
    if not find_spec("litellm"):
        raise BadInput(
            f"The provider {provider!r} is not built in ({', '.join(PRESETS)}, local). Install "
            "surefoot[litellm], or use openai/NAME with SUREFOOT_BASE_URL if it is compatible."
        )
    return Preset(route="litellm", priced_as=provider)


def _checked_url(url: str, preset: Preset) -> str:
    url = url.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        parts, valid = urlsplit(""), False
    if "@" in parts.netloc:
        raise BadInput("The base URL holds a login. Remove it, and set SUREFOOT_API_KEY.")
    if not valid or " " in url or not url.isprintable():
        raise BadInput(f"The base URL {url!r} is not one. Write it like http://localhost:8000/v1.")
    for path in ("/chat/completions", "/messages", "/responses"):
        if url.endswith(path):
            raise BadInput(f"The base URL goes too far. Use {url.removesuffix(path)}.")
    if preset.route == "messages":
        return url.removesuffix("/v1")
    if preset is PRESETS["ollama"] and not parts.path:
        return f"{url}/v1"
    return url


def _server(url: str | None) -> str:
    return (url or "").partition("//")[2].partition("/")[0].lower()
