"""A model's window and prices, from the list that ships with genai-prices."""

from contextlib import suppress
from dataclasses import dataclass

from surefoot.kernel.model import Usage
from surefoot.models.endpoint import Endpoint


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    """The whole prompt, of which the two cache counts are parts."""
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0


class ModelInfo:
    """Slow to make, since it loads the list, and quick to ask."""

    def __init__(self, endpoint: Endpoint) -> None:
        from genai_prices.data_snapshot import get_snapshot

        self._found = None
        self.window = endpoint.preset.window
        # The URL knows better than the prefix: `openai/…` may be served by Groq.
        for provider, url in ((None, endpoint.url), (endpoint.preset.priced_as, None)):
            if (provider or url) and not self._found:
                with suppress(LookupError):
                    found = get_snapshot().find_provider_model(endpoint.model, None, provider, url)
                    self._found, self.window = found, found[1].context_window or self.window

    def usage(self, tokens: Tokens) -> Usage:
        return Usage(tokens.input, tokens.output, self._cost(tokens))

    def _cost(self, tokens: Tokens) -> float | None:
        import genai_prices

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
