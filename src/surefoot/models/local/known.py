"""The models that surefoot has measured, and can convert from their makers' checkpoints."""

from dataclasses import dataclass, field

from surefoot.models.local.names import DEFAULT, HubModel, parse


@dataclass(frozen=True)
class Known:
    repo: str
    quantisation: str
    max_tokens: int
    gguf_repo: str | None = None
    """The maker's own conversion, which is a much smaller download."""
    template_options: dict[str, bool] = field(default_factory=dict)


KNOWN = (
    Known(DEFAULT, "Q4_0", 1024, gguf_repo=f"{DEFAULT}-GGUF"),
    Known("HuggingFaceTB/SmolLM3-3B", "Q4_0", 1024, template_options={"enable_thinking": False}),
    Known("HuggingFaceTB/SmolLM2-1.7B-Instruct", "Q8_0", 600),
    Known("HuggingFaceTB/SmolLM2-360M-Instruct", "Q8_0", 600),
    Known("HuggingFaceTB/SmolLM2-135M-Instruct", "Q8_0", 600),
)


def known(name: str) -> Known | None:
    """The model that a name means, in whichever quantisation."""
    source = parse(name)
    if isinstance(source, HubModel):
        for model in KNOWN:
            if source.repo.lower() in (model.repo.lower(), (model.gguf_repo or "").lower()):
                return model
    return None
