"""Hiding the values of secrets in text, also when it arrives in pieces."""

import json
from collections.abc import Iterable

HIDDEN = "[REDACTED]"


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._values: set[str] = set()
        for secret in secrets:
            self.add(secret)

    def add(self, secret: str) -> None:
        # A secret often ends in a newline that is lost on the way, or is printed inside JSON.
        if value := secret.strip():
            escaped = (json.dumps(value, ensure_ascii=only)[1:-1] for only in (True, False))
            self._values |= {value, *escaped}

    def hide(self, text: str) -> str:
        pieces, shown = list[str](), 0
        for start, end in self._spans(text):
            if start >= shown:
                pieces += [text[shown:start], HIDDEN]
            shown = max(shown, end)
        return "".join(pieces) + text[shown:]

    def split(self, text: str) -> tuple[str, str]:
        """What of a stream can be hidden now, and the tail that may be the start of a secret."""
        cut = len(text)
        for value in self._values:
            starts = range(max(0, len(text) - len(value) + 1), cut)
            cut = next((at for at in starts if value.startswith(text[at:])), cut)
        for start, end in reversed(self._spans(text)):
            if start < cut < end:
                cut = start
        return text[:cut], text[cut:]

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Overlapping ones too: to replace one secret first would leave the rest of another."""
        spans = list[tuple[int, int]]()
        for value in self._values:
            at = -1
            while (at := text.find(value, at + 1)) >= 0:
                spans.append((at, at + len(value)))
        return sorted(spans)
