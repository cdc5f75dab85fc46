"""A model's window and prices, from the list that ships with genai-prices."""

from contextlib import suppress
from dataclasses import dataclass
from statistics import median_low

from surefoot.kernel.model import Usage
from surefoot.models.endpoint import Endpoint


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    """The whole prompt, of which the two cache counts are parts."""
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    charge: float | None = None
    """What the server says that they cost."""


class ModelInfo:
    """Slow to make, since it loads the list, and quick to ask."""

    def __init__(self, endpoint: Endpoint) -> None:
        from genai_prices.data_snapshot import get_snapshot

        self._found, self._reports_cost = None, endpoint.preset.reports_cost
        # Ollama also sells models: at its own address, and through a local server by their tag.
        is_sold = endpoint.model.endswith("cloud") or "//ollama.com" in (endpoint.url or "")
        self._is_free = endpoint.preset.is_free and not is_sold
        # The URL knows better than the prefix: `openai/…` may be served by Groq.
        for provider, url in ((None, endpoint.url), (endpoint.preset.priced_as, None)):
            if (provider or url) and not self._found:
                with suppress(LookupError):
                    listed = get_snapshot().find_provider_model(endpoint.model, None, provider, url)
                    self._found = listed
        listed_window = self._found and self._found[1].context_window
        self.window = endpoint.preset.server_window or listed_window or _estimate(endpoint)

    @property
    def has_price(self) -> bool:
        return self._reports_cost or self._cost(Tokens(1, 1)) is not None

    def usage(self, tokens: Tokens) -> Usage:
        is_charged = self._reports_cost and tokens.charge is not None
        cost = tokens.charge if is_charged else self._cost(tokens)
        return Usage(tokens.input, tokens.output, cost)

    def _cost(self, tokens: Tokens) -> float | None:
        import genai_prices

        if self._is_free:
            return 0.0
        if not self._found or not tokens.input:  # No count means the server gave none.
            return None
        provider, model = self._found
        try:
            counts = genai_prices.Usage(
                input_tokens=tokens.input,
                output_tokens=tokens.output,
                cache_read_tokens=tokens.cache_read,
                cache_write_tokens=tokens.cache_write,
            )
            return float(model.calc_price(counts, provider).total_price)
        except ValueError:  # The server's counts do not add up.
            return None


def _estimate(endpoint: Endpoint) -> int | None:
    """A model that is too new to be listed is taken to be a middling one of its maker's.

    If that is too much, the provider's refusal has the history compacted.
    """
    from genai_prices.data_snapshot import get_snapshot

    preset, prefix = endpoint.preset, endpoint.preset.on_openrouter or ""
    provider = "openrouter" if prefix else preset.priced_as
    # Anyone's server, or a gateway to everyone's models, may have any window.
    if not (preset.url and provider) or preset.priced_as == "openrouter":
        return None
    listed = next(each for each in get_snapshot().providers if each.id == provider)
    if prefix and (model := listed.find_model(prefix + endpoint.model)):
        return model.context_window
    models = [model for model in listed.models if model.id.startswith(prefix)]
    return median_low(model.context_window for model in models if model.context_window)
