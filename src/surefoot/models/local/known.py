"""The models that surefoot has settings for, and can convert from their makers' checkpoints."""

from dataclasses import dataclass
from string import Template

from surefoot.models.local.names import DEFAULT, HubModel, parse
from surefoot.models.local.text_tools import SMOLLM2_TOOLS, TOOLS


@dataclass(frozen=True)
class Known:
    repo: str
    quantisation: str
    max_tokens: int
    tools_prompt: Template
    gguf_repo: str | None = None
    """The maker's own conversion, which is a much smaller download."""


KNOWN = (
    Known(DEFAULT, "Q4_0", 1024, TOOLS, gguf_repo=f"{DEFAULT}-GGUF"),
    Known("HuggingFaceTB/SmolLM2-1.7B-Instruct", "Q8_0", 600, SMOLLM2_TOOLS),
    Known("HuggingFaceTB/SmolLM2-360M-Instruct", "Q8_0", 600, SMOLLM2_TOOLS),
    Known("HuggingFaceTB/SmolLM2-135M-Instruct", "Q8_0", 600, SMOLLM2_TOOLS),
)


def known(name: str) -> Known | None:
    """The model that a name means, in whichever quantisation."""
    source = parse(name)
    if isinstance(source, HubModel):
        for model in KNOWN:
            if source.repo.lower() in (model.repo.lower(), (model.gguf_repo or "").lower()):
                return model
    return None
