"""Scans and photos are read by OCR as a run starts, and shown to a model that can see."""

from surefoot.attachments.attach import MAX_PICTURES, with_ocr
from surefoot.attachments.extract.scans import Ocr
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import translation_for
from surefoot.kernel.events import Extracted, Input, Requested, Told
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.journal import Fenced
from surefoot.kernel.model import Progress
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import IMAGE_TOKENS


class ScansRead(Guarantee):
    """It comes first, so that the others are given the attachments with their text."""

    async def receive(self, run: Run, event: Input) -> None:
        if not isinstance(event, Requested) or not any(file.scan for file in event.attachments):
            return
        words = run.state.words or " ".join(file.name for file in event.attachments)

        def progress(name: str, number: int, count: int) -> None:
            if run.journal.leaving:
                raise Fenced  # The next worker goes on from this page.
            run.listen(Progress(translation_for(words).reading_scan.format(name, number, count)))

        files, room = [*event.attachments], MAX_PICTURES
        with Ocr(progress) as ocr:
            for at, file in enumerate(files):
                if file.scan:
                    files[at] = await with_ocr(run.blobs, file, ocr, room)
                    room -= len(files[at].pictures)
        run.journal.record(Extracted(tuple(files)))


class PicturesShown(Guarantee):
    async def receive(self, run: Run, event: Input) -> None:
        files = event.attachments if isinstance(event, Requested) else ()
        pictures = [(x.name, *each) for x in files for each in enumerate(x.pictures, 1)]
        most = min(MAX_PICTURES, run.window // 10 // IMAGE_TOKENS)
        for name, number, picture in pictures[:most]:
            run.journal.record(Told(prompt("picture", name=name, number=number), picture))
