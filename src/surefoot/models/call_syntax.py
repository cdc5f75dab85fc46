"""The tags in which models write calls. Each syntax spells the same few parts in its own way."""

import re
from typing import NamedTuple


class Syntax(NamedTuple):
    """Regular expressions. Without `key`, the arguments are a JSON object."""

    before_name: str
    after_name: str
    opening: str
    """What may stand before a call or a list of them, and says nothing."""
    closing: str
    key: str = ""
    value_end: str = ""


_NAME = r"([\w.-]{1,128}+)"
_KEY = r"""([^<>"'\n]{1,128}+)"""
_ATTRIBUTES = r"""["'][^<>/\n]{0,80}+"""
_PREFIX = r"(?:[|｜‖]{1,2}DSML[|｜‖]{1,2} ?|\w{1,16}:)?"
_M3 = r"\]<\]minimax\[>\["
_M3_KEY = r"(?!tool_call>|invoke\b)[\w.-]{1,128}+"
_LIST = rf"{_PREFIX}(?:tool_call|(?:tool_|function_)?calls)>"

SYNTAXES = {
    "Qwen3-Coder, Llama 3": Syntax(
        "<function=[\"']?", "[\"']?>",
        rf"<{_LIST}|<\|python_tag\|>", rf"</function>|</{_LIST}|<\|eom_id\|>",
        f"<parameter=[\"']?{_KEY}[\"']?>", "</parameter>",
    ),
    "DeepSeek DSML, MiniMax M2": Syntax(
        f"<{_PREFIX}invoke name=[\"']", f"{_ATTRIBUTES}>", f"<{_LIST}", f"</{_PREFIX}invoke>",
        f"<{_PREFIX}parameter name=[\"']{_KEY}{_ATTRIBUTES}>", f"</{_PREFIX}parameter>",
    ),
    "MiniMax M3": Syntax(
        f'{_M3}<invoke name="', '">', f"{_M3}<tool_call>", f"{_M3}</(?:invoke|tool_call)>",
        f"{_M3}<({_M3_KEY})>", f"{_M3}</{_M3_KEY}>",
    ),
    "GLM": Syntax(
        r"<tool_call>\s*+", "", "<tool_call>", r"(?:```\s*+)?</tool_call>",
        rf"<arg_key>{_KEY}</arg_key>\s*+<arg_value>", "</arg_value>",
    ),
    "Kimi K3": Syntax(
        r'<\|open\|>call tool="', rf"{_ATTRIBUTES}<\|sep\|>",
        r"<\|open\|>tools<\|sep\|>", r"<\|close\|>(?:call|tools|message)<\|sep\|>",
        rf'<\|open\|>argument key="{_KEY}{_ATTRIBUTES}<\|sep\|>', r"<\|close\|>argument<\|sep\|>",
    ),
    "Kimi K2": Syntax(
        r"<\|tool_call_begin\|>\s*+(?:functions\.)?",
        r"(?::\d+)?\s*+<\|tool_call_argument_begin\|>",
        r"<\|tool_calls_section_begin\|>", r"<\|tool_call(?:s_section)?_end\|>",
    ),
    "DeepSeek V3, R1": Syntax(
        "<｜tool▁call▁begin｜>function<｜tool▁sep｜>", r"(?:\s*+`++\w*+)?",
        "<｜tool▁calls▁begin｜>", r"```\s*+<｜tool▁call▁end｜>",
    ),
    "DeepSeek V3.1": Syntax(
        "<｜tool▁call▁begin｜>", "<｜tool▁sep｜>", "<｜tool▁calls▁begin｜>", "<｜tool▁calls?▁end｜>"
    ),
    "Mistral": Syntax(
        r"\[TOOL_CALLS\]\s*+", r"(?:\[CALL_ID\]\w++)?(?:\[ARGS\])?",
        r"\[TOOL_CALLS\]", r"\[/TOOL_CALLS\]",
    ),
    "gpt-oss": Syntax(
        r"<\|(?:start|channel)\|>\w{1,16} to=functions\.", r"[\w <|>]{0,60}?<\|message\|>",
        r"<\|start\|>assistant|<\|channel\|>analysis<\|message\|>(?:(?!<\|).)*+<\|end\|>",
        r"<\|call\|>",
    ),
}  # fmt: skip


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(dict.fromkeys(filter(None, patterns)))})", re.DOTALL)


_ALL = SYNTAXES.values()
OPENING = _any(*(syntax.opening for syntax in _ALL))
CLOSING = _any(*(syntax.closing for syntax in _ALL))
BEFORE_NAME = _any(*(syntax.before_name for syntax in _ALL))
START = _any(BEFORE_NAME.pattern, OPENING.pattern)
"""The first tag of a call, whichever it is."""
NAME = _any(*(syntax.before_name + _NAME + syntax.after_name for syntax in _ALL))
KEY = _any(*(syntax.key for syntax in _ALL))
VALUE_END = _any(*(syntax.value_end for syntax in _ALL))


def captured(tag: re.Match[str]) -> str:
    """The tool's name in a match of `NAME`, or the parameter's in one of `KEY`."""
    return tag[tag.lastindex or 0].strip()
