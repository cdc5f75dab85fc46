"""What a reason for stopping says of a reply. Servers add their own to each protocol's."""

import re

from surefoot.kernel.errors import ModelError
from surefoot.models.failures import Failure

UNFINISHED = "the stream ended before the reply did"

_FILTERED = re.compile(
    r"content.?filter|refusal|sensitive|safety|guardrail|moderat|prohibited|block|recitation|spii"
)
_CUT_OFF = re.compile(r"length|max_|limit|window|deadline|truncat|repetition")
_WHOLE = re.compile(
    r"stop(ped|_sequence|_word)?|eos(_token)?|end(_turn)?|tool_(calls?|use)|function_calls?"
    r"|completed?|finish(ed)?|done|normal|success|null|none|"
)


def is_cut_off(reason: str | None) -> bool:
    """Raises if the reply is of no use. A reason that is not known to mean "whole" never does."""
    word = str(reason or "").lower()
    if _WHOLE.fullmatch(word):
        return False
    if _FILTERED.search(word):
        raise ModelError("The provider's content filter stopped the reply. Reword the request.")
    if _CUT_OFF.search(word):
        return True
    raise Failure(f"the reply was broken off ({reason})", 502)
