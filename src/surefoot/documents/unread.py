"""Warnings of the files and pages that gave no text."""

import re
from collections.abc import Iterable

from surefoot.documents import materials
from surefoot.documents.translations import Translation
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run

_SCANNED = re.compile(r"\[no text layer \(scanned\?\) on page(s?) ([\d, -]+)\]")


class UnreadFilesNamed(Guarantee):
    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            for warning in await without_text(run, event.attachments):
                run.warn(warning)


async def without_text(run: Run, attachments: Iterable[Attachment]) -> list[str]:
    files = list(attachments)
    texts = await materials.texts(run, files)
    scans = {name: found for name, text in texts.items() if (found := _SCANNED.match(text))}
    if not scans and not any(file.problem for file in files):
        return []
    translation = await materials.translation(run, files)
    warnings = [_translated(file.problem, file.name, translation) for file in files if file.problem]
    for name, found in scans.items():
        place = translation.places["page"][bool(found[1])].format(found[2].replace("-", "–"))
        warnings.append(translation.scanned.format(name=name, place=place))
    return warnings


def _translated(problem: str, name: str, translation: Translation) -> str:
    sentences = (sentence for cause, sentence in translation.problems.items() if cause in problem)
    return next(sentences, "{problem}").format(name=name, problem=problem)
