"""What a failed attempt means: wait, change the request, shorten it, or tell a person."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from surefoot.kernel.errors import ContextOverflow, ModelError, Unavailable
from surefoot.models.endpoint import Endpoint

MAX_SAID_CHARS = 8000
"""Some servers echo the whole request."""

_OVERFLOW = re.compile(
    r"context_length_exceeded|ContextWindowExceeded|maximum (context|prompt|model) length"
    r"|(exceed|(longer|greater|larger) than|overflows).{0,40}context.(size|length|window|limit)"
    r"|context.(size|length|window).{0,30}(exceed|overflow|too (small|long))"
    r"|(prompt|input|messages?|conversation)( is| are)? too long"
    r"|\b(prompt|input)( tokens?| count| length| of| \(?\d+\)?)* exceed.{0,30}(max|limit)"
    r"|reduce the length of the messages|exceeded model token limit|range of input length"
    r"|(上下文|输入|prompt).{0,12}(超长|过长|超[过出].{0,12}(长度|限制|上限))",
    re.IGNORECASE,
)
_NEVER_FITS = re.compile(r"request too large", re.IGNORECASE)  # For a whole minute's tokens.
_NO_CREDIT = re.compile(
    r"insufficient[_ ](user_)?(quota|balance|credit|funds)|arrearage|余额不足|欠费"
    r"|(credits?|balance)[_ ](is |are )?(too low|exhausted|depleted)|exceeded_current_quota"
    r"|(budget|(spend|spending|usage|key|billing_hard).limit).(has been )?(reached|exceeded)"
    r"|(reached|exceeded) (your|its).{0,30} (usage limits|spending (cap|limit))"
    r"|free allocated quota exceeded|FreeTierOnly"  # DashScope
    r"|(?-i:PerDay)|per-day"  # Gemini, OpenRouter
    r"|code\W{2,5}(1113|130[89]|131[013-9]|132[01])\b",  # Zhipu's balance and plans.
    re.IGNORECASE,
)
# DashScope gives its per-minute limit OpenAI's code for an empty account.
_PER_MINUTE = re.compile(r"^(?!.*free allocated quota).*#token-limit", re.IGNORECASE | re.DOTALL)
_OVERLOADED = re.compile(r"overloaded", re.IGNORECASE)
_STATED_WAIT = re.compile(
    r"(?:retryDelay\W+|(?:try again|retry) (?:in|after) |wait (?:for )?)"
    r"(?:(\d+) ?h[a-z]* ?)?(?:(\d+) ?m(?:in[a-z]*)?(?![a-z]) ?)?(?:(\d+(?:\.\d+)?) ?s)?",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api key not valid|pass a valid api key", re.IGNORECASE)  # Gemini: a 400.
_NO_MODEL = re.compile(
    r"model.{0,80}not (exist|found)|(unknown|invalid|not a valid) model", re.IGNORECASE
)
# For errors that come inside a 200, by Anthropic's and OpenAI's type or MiniMax's code.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "invalid_api_key": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "model_not_found": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "1002": 429,
    "1004": 401,
    "1008": 402,
    "2013": 400,
    "2049": 401,
}
_REQUEST_AT_FAULT = re.compile(r"invalid|policy|image|filter|inspection")


class Failure(Exception):
    """One attempt gave no reply. It has no status if the connection was at fault."""

    def __init__(
        self, said: str, status: int | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(said)
        with suppress(ValueError, RecursionError):  # Chinese may come as escapes.
            said = json.dumps(json.loads(said), ensure_ascii=False)
        self.said = said[:MAX_SAID_CHARS]
        self.status = status
        self._should_retry = (headers or {}).get("x-should-retry")
        self.wait = _retry_after(headers or {})
        if self.wait is None and status == 429:
            self.wait = _stated_wait(self.said)

    @property
    def overflow(self) -> bool:
        """A shorter request would do."""
        if self.status in (401, 402) or self.out_of_credit:  # Compacting would lose history.
            return False
        wording = _NEVER_FITS if self.status == 429 else _OVERFLOW
        return self.status == 413 or bool(wording.search(self.said))

    @property
    def out_of_credit(self) -> bool:
        """Or out of a quota that lasts a day or more."""
        is_said = _NO_CREDIT.search(self.said) and not _PER_MINUTE.search(self.said)
        return self.status == 402 or bool(is_said)

    @property
    def outage(self) -> bool:
        return self.status is None or self.status in (408, 409, 429) or self.status >= 500

    @property
    def transient(self) -> bool:
        passing = {"true": True, "false": False}.get(self._should_retry or "", self.outage)
        return passing and not self.overflow and not self.out_of_credit

    @property
    def busy(self) -> bool:
        """Fewer calls at once would help."""
        pushed_back = self.status in (429, 503, 529) or bool(_OVERLOADED.search(self.said))
        return pushed_back and self.transient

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
            return Unavailable(
                f"The account for {name} is out of credit or quota: {said}. "
                "Top it up, or wait until its limit is reset."
            )
        if self.status in (401, 403) or _BAD_KEY.search(self.said):
            fix = "Check the API key in" if endpoint.key else "Put an API key in"
            return ModelError(f"{name} refused access: {said}. {fix} {endpoint.key_source}.")
        if self.status == 404 or _NO_MODEL.search(self.said):
            return ModelError(
                f"{name} was not found at {url}: {said}. "
                "Check the model's name, and the base URL (most end in /v1)."
            )
        if self.status is None:
            return Unavailable(
                f"{name} gave no reply at {url}: {said}. "
                "Check that the server is running and that the base URL is right."
            )
        if self.outage:
            when = f"in {self.wait:.0f} s" if self.wait else "later"
            return Unavailable(f"{name} is unavailable: {said}. Try again {when}.")
        return ModelError(f"{name} refused the request: {said}.")


def raise_if_error(event: Mapping[str, Any]) -> None:
    """Once a 200 has gone out, a server can only report an error as an event."""
    match event:
        case {"error": error} if error:
            pass
        case {"object": "error"} | {"type": "error"}:  # vLLM, and Responses
            error = event
        case {"base_resp": {"status_code": code, "status_msg": message}} if code:  # MiniMax
            error = {"code": code, "message": message}
        case _:
            return
    details = error if isinstance(error, Mapping) else {}
    code = str(details.get("code"))
    status = _STATUSES.get(code) or _STATUSES.get(str(details.get("type")))
    status = status or (400 if _REQUEST_AT_FAULT.search(code) else 500)
    raise Failure(json.dumps(error), int(code) if re.fullmatch(r"[45]\d\d", code) else status)


def without_key(text: str, key: str | None) -> str:
    """Servers echo the key that they refuse. A very short one is a placeholder, not a secret."""
    return text.replace(key, "[key]") if key and len(key) > 4 else text


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from whichever of its three forms the header has."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) / per_second)
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def _stated_wait(said: str) -> float | None:
    """Gemini has it in the body alone. Less than a second is too short to count on."""
    waits = [
        int(hours or 0) * 3600 + int(minutes or 0) * 60 + float(seconds or 0)
        for hours, minutes, seconds in _STATED_WAIT.findall(said)
    ]
    return max((wait for wait in waits if wait >= 1), default=None)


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
