"""What differs between the providers that are reached without LiteLLM."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from surefoot.kernel.model import Opaque


@dataclass(frozen=True)
class Preset:
    url: str | None = None
    key_variable: str | None = None
    url_variable: str | None = None
    """Set where the prefix also names a protocol, and so may stand for anyone's server."""
    route: Literal["chat", "messages", "litellm"] = "chat"
    priced_as: str | None = None
    """The provider's id in genai-prices."""
    window: int | None = None
    """For a model that genai-prices does not list."""
    takes_images: bool = True
    """Whether it is worth sending a picture."""
    max_tokens_field: str = "max_tokens"
    force_by: Literal["required", "name", "schema"] = "required"
    when_forced: Mapping[str, object] = field(default_factory=dict)
    """Fields without which a forced call is refused."""
    reply_stand_in: Opaque = field(default_factory=dict)
    """What the provider demands of a reply, for those that it did not write."""
    call_stand_in: Opaque = field(default_factory=dict)
    """Likewise, for the first call of such a reply."""


_QWEN = Preset(
    "https://dashscope.aliyuncs.com/compatible-mode/v1",
    "DASHSCOPE_API_KEY",
    window=128_000,
    force_by="name",
    when_forced={"enable_thinking": False},
)
# Ollama ignores tool_choice, and silently drops whatever does not fit its window.
_OLLAMA = Preset("http://localhost:11434/v1", window=4096, force_by="schema")

PRESETS = {
    "openai": Preset(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        priced_as="openai",
        window=128_000,
        max_tokens_field="max_completion_tokens",
    ),
    "anthropic": Preset(
        "https://api.anthropic.com",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        route="messages",
        priced_as="anthropic",
        window=200_000,
    ),
    "deepseek": Preset(
        "https://api.deepseek.com",
        "DEEPSEEK_API_KEY",
        priced_as="deepseek",
        window=128_000,
        takes_images=False,
        when_forced={"thinking": {"type": "disabled"}},
        reply_stand_in={"reasoning_content": " "},
    ),
    "minimax": Preset(
        "https://api.minimax.io/v1", "MINIMAX_API_KEY", priced_as="minimax", window=200_000
    ),
    "dashscope": _QWEN,
    "qwen": _QWEN,
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        priced_as="google",
        window=128_000,
        call_stand_in={
            "extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}
        },
    ),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", priced_as="openrouter"
    ),
    "ollama": _OLLAMA,
    "ollama_chat": _OLLAMA,
}
