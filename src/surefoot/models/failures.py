"""What a failed attempt means: wait, change the request, shorten it, or tell a person."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.models.endpoint import Endpoint

UNFINISHED = "the stream ended before the reply did"
FILTERED = "The provider's content filter stopped the reply. Reword the request."

_OVERFLOW = re.compile(
    r"context_length_exceeded|maximum context length|exceeds the context window"  # OpenAI, vLLM
    r"|prompt is too long|exceed context limit"  # Anthropic
    r"|context window exceeds limit"  # MiniMax
    r"|range of input length"  # Qwen
    r"|input token count.{0,40}exceeds the maximum"  # Gemini
    r"|exceeds? the (available )?context (size|length)|context size has been exceeded"  # llama.cpp
    r"|prompt too long|maximum prompt length|input is too long|exceeded model token limit"
    r"|longer than the maximum model length|ContextWindowExceeded",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credits)|credit balance is too low|arrearage", re.IGNORECASE
)
_OVERLOADED = re.compile(r"overloaded", re.IGNORECASE)
_NEVER_FITS = re.compile(r"request too large", re.IGNORECASE)  # OpenAI: a 429 that no wait cures.
_BAD_KEY = re.compile(r"api key not valid|pass a valid api key", re.IGNORECASE)  # Gemini: a 400.
_NO_MODEL = re.compile(
    r"model.{0,80}not (exist|found)|(unknown|invalid|not a valid) model", re.IGNORECASE
)
# For errors that come inside a 200, by Anthropic's and OpenAI's type or MiniMax's code.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "1004": 401,
    "1008": 402,
    "2013": 400,
    "2049": 401,
}


class Failure(Exception):
    """One attempt gave no reply. It has no status if the connection was at fault."""

    def __init__(self, said: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(said)
        self.said = said
        self.status = status
        self.wait = wait

    @property
    def overflow(self) -> bool:
        return self.status == 413 or (self.status != 429 and bool(_OVERFLOW.search(self.said)))

    @property
    def out_of_credit(self) -> bool:
        return self.status == 402 or bool(_NO_CREDIT.search(self.said))

    @property
    def transient(self) -> bool:
        passing = self.status is None or self.status in (408, 409, 429) or self.status >= 500
        return passing and not self.overflow and not self.out_of_credit

    @property
    def busy(self) -> bool:
        """Fewer calls at once would help."""
        pushed_back = self.status in (429, 503, 529) or bool(_OVERLOADED.search(self.said))
        return pushed_back and self.transient and not _NEVER_FITS.search(self.said)

    def summary(self, key: str | None = None) -> str:
        """One line, fit to show."""
        text = self.said
        with suppress(ValueError):
            text = _message(json.loads(text)) or text
        text = " ".join(without_key(text, key).split())[:400].rstrip(".")
        return f"{text or 'no reason given'} (status {self.status})" if self.status else text

    def explain(self, endpoint: Endpoint) -> ModelError:
        name, said, url = endpoint.name, self.summary(endpoint.key), endpoint.url or "its provider"
        if self.overflow:
            return ContextOverflow(f"The request is too large for {name}: {said}.")
        if self.out_of_credit:
            return ModelError(f"The account for {name} is out of credit: {said}. Top it up.")
        if self.status in (401, 403) or _BAD_KEY.search(self.said):
            fix = "Check the API key in" if endpoint.key else "Put an API key in"
            return ModelError(f"{name} refused access: {said}. {fix} {endpoint.key_source}.")
        if self.status == 404 or _NO_MODEL.search(self.said):
            return ModelError(
                f"{name} was not found at {url}: {said}. "
                "Check the model's name, and the base URL (most end in /v1)."
            )
        if self.status is None:
            return ModelError(
                f"{name} gave no reply at {url}: {said}. "
                "Check that the server is running and that the base URL is right."
            )
        if self.transient:
            when = f"in {self.wait:.0f} s" if self.wait else "later"
            return ModelError(f"{name} is unavailable: {said}. Try again {when}.")
        return ModelError(f"{name} refused the request: {said}.")


def raise_if_error(event: Mapping[str, Any]) -> None:
    """Once a 200 has gone out, a server can only report an error as an event."""
    match event:
        case {"error": error} if error:
            pass
        case {"object": "error"}:  # vLLM
            error = event
        case {"base_resp": {"status_code": code, "status_msg": message}} if code:  # MiniMax
            error = {"code": code, "message": message}
        case _:
            return
    details = error if isinstance(error, Mapping) else {}
    code = str(details.get("code"))
    status = _STATUSES.get(code) or _STATUSES.get(str(details.get("type")), 500)
    raise Failure(json.dumps(error), int(code) if re.fullmatch(r"[45]\d\d", code) else status)


def without_key(text: str, key: str | None) -> str:
    """Servers echo the key that they refuse. A very short one is a placeholder, not a secret."""
    return text.replace(key, "[key]") if key and len(key) > 4 else text


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from whichever of its three forms the header has."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) / per_second)
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def _message(body: object) -> str | None:
    match body:
        case {"metadata": {"raw": str(raw)}}:  # OpenRouter wraps its upstream's error.
            return raw
        case {"message": str(text)} | {"detail": str(text)} | str(text):
            return text
        case {"error": inner} | [inner]:
            return _message(inner)
        case _:
            return None
