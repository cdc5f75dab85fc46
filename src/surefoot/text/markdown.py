import re

_MARKUP = re.compile(r"[\\`*\[\]<>|~{}]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^#|#$")


def escaped(text: str) -> str:
    """So that Markdown shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)
