"""What today's models demand, by their names. Any other name is a server with no such demands."""

import re

_CLAUDE = r"claude-({})(?!\d)"
_NO_FORCING = r"(fable|mythos)-5-[12]|(opus|sonnet)-5-[56]"
_BINDING = r"fable-5-[12]|mythos-5-2|(opus|sonnet)-5-[56]|haiku-5-5"


def needs_responses(model: str) -> bool:
    """It reasons by default, and so takes no temperature, and no tools on Chat Completions."""
    return bool(re.match(r"gpt-(5\.6|6)", model))


def refuses_forcing(model: str) -> bool:
    return bool(re.match(_CLAUDE.format(_NO_FORCING), model))


def binds_thinking(model: str) -> bool:
    """It thinks by default, and signs each block together with all that came before it."""
    return bool(re.match(_CLAUDE.format(_BINDING), model))


def max_output_tokens(model: str) -> int:
    return 64_000 if re.match(_CLAUDE.format(r"\w+-4-5"), model) else 128_000


def is_text_only(model: str) -> bool:
    return model == "deepseek-v4-pro"
