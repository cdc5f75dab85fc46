"""What differs between the providers that are reached without LiteLLM."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from surefoot.kernel.model import Opaque

Route = Literal["chat", "messages", "responses", "litellm"]


@dataclass(frozen=True)
class Preset:
    url: str | None = None
    key_variable: str | None = None
    url_variable: str | None = None
    """Set where the prefix also names a protocol, and so may stand for anyone's server."""
    route: Route = "chat"
    priced_as: str | None = None
    """The provider's id in genai-prices."""
    on_openrouter: str | None = None
    """Its models' prefix there, for the windows of a provider that genai-prices lacks."""
    server_window: int | None = None
    """The server's own limit, whatever the model could take."""
    reports_cost: bool = False
    """Its `usage.cost` is in dollars."""
    is_free: bool = False
    """It runs on the user's own machines."""
    text_only: tuple[str, ...] = ()
    """Models that are known not to see."""
    for_claude: Mapping[str, object] = field(default_factory=dict)
    """Fields for Claude alone, at a gateway to many vendors."""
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
    on_openrouter="qwen/",
    force_by="name",
    when_forced={"enable_thinking": False},
)
# Ollama ignores tool_choice, and silently drops whatever does not fit its window.
_OLLAMA = Preset("http://localhost:11434/v1", server_window=4096, is_free=True, force_by="schema")

PRESETS = {
    "openai": Preset(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        route="responses",
        priced_as="openai",
    ),
    "anthropic": Preset(
        "https://api.anthropic.com",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        route="messages",
        priced_as="anthropic",
    ),
    "deepseek": Preset(
        "https://api.deepseek.com",
        "DEEPSEEK_API_KEY",
        priced_as="deepseek",
        text_only=("deepseek-v4-pro",),
        when_forced={"thinking": {"type": "disabled"}},
        reply_stand_in={"reasoning_content": " "},
    ),
    "minimax": Preset("https://api.minimax.io/v1", "MINIMAX_API_KEY", priced_as="minimax"),
    "dashscope": _QWEN,
    "qwen": _QWEN,
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        priced_as="google",
        call_stand_in={
            "extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}
        },
    ),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        priced_as="openrouter",
        reports_cost=True,
        for_claude={"cache_control": {"type": "ephemeral"}},  # Else nothing is cached.
    ),
    "ollama": _OLLAMA,
    "ollama_chat": _OLLAMA,
}
