"""The attachments' text, inline, as far as the model's window allows."""

from collections.abc import Iterable
from typing import NamedTuple

from surefoot.documents.prompts import prompt
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip, fair_shares, tokens

MAX_INLINE_TOKENS = 100_000
SMALL_WINDOW = 10_000


class _Excerpt(NamedTuple):
    name: str
    text: str
    cut: bool


def readable(attachments: Iterable[Attachment]) -> list[Attachment]:
    return [file for file in attachments if file.text]


async def texts(run: Run, attachments: Iterable[Attachment]) -> dict[str, str]:
    return {f.name: (await run.blobs.get(f.text)).decode() for f in attachments if f.text}


def budget(run: Run) -> int:
    """The rest of the window is for the prompt, the tools, their results and the reply."""
    return min(run.window // 3, MAX_INLINE_TOKENS)


async def show(run: Run, attachments: Iterable[Attachment]) -> None:
    if excerpts := await _excerpts(run, attachments):
        run.tell(prompt("appendix", files=excerpts))


def is_small(run: Run) -> bool:
    """A model with such a window is also weak and slow, so it is given less to read and to do."""
    return run.window < SMALL_WINDOW


async def is_better_without_tools(run: Run) -> bool:
    """A small model that has been given every file whole will still read each again, and again."""
    if not is_small(run):
        return False
    return not any(each.cut for each in await _excerpts(run, run.state.attachments.values()))


async def _excerpts(run: Run, attachments: Iterable[Attachment]) -> list[_Excerpt]:
    whole = await texts(run, attachments)
    sizes = [tokens(text[: budget(run) * 4]) for text in whole.values()]
    starts = map(clip, whole.values(), fair_shares(sizes, budget(run)))
    return [_Excerpt(name, s, s != whole[name]) for name, s in zip(whole, starts, strict=True)]


class MaterialsInline(Guarantee):
    """Whoever is asked to work with attachments is given their text."""

    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            await show(run, event.attachments)
