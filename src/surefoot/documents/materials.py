"""The attachments' text, inline, as far as the model's window allows."""

from collections.abc import Iterable

from surefoot.documents.prompts import prompt
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip, fair_shares, tokens

MAX_INLINE_TOKENS = 100_000


def readable(attachments: Iterable[Attachment]) -> list[Attachment]:
    return [file for file in attachments if file.text]


async def texts(run: Run, attachments: Iterable[Attachment]) -> dict[str, str]:
    return {f.name: (await run.blobs.get(f.text)).decode() for f in attachments if f.text}


def budget(run: Run) -> int:
    """The rest of the window is for the prompt, the tools, their results and the reply."""
    return min(run.window // 3, MAX_INLINE_TOKENS)


async def show(run: Run, attachments: Iterable[Attachment]) -> None:
    if whole := await texts(run, attachments):
        sizes = [tokens(text[: budget(run) * 4]) for text in whole.values()]
        starts = map(clip, whole.values(), fair_shares(sizes, budget(run)))
        files = [
            {"name": name, "text": start, "cut": start != text}
            for (name, text), start in zip(whole.items(), starts, strict=True)
        ]
        run.tell(prompt("appendix", files=files, task=bool(run.state.started.parent)))


class MaterialsInline(Guarantee):
    """Whoever is asked to work with attachments is given their text."""

    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            await show(run, event.attachments)
