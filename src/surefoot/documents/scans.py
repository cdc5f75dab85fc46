"""Scans and photos are read by OCR as a run starts."""

from surefoot.attachments.attach import with_ocr
from surefoot.attachments.extract.scans import Ocr
from surefoot.attachments.pictures import MAX_PICTURES
from surefoot.documents.translations import translation_for
from surefoot.kernel.events import Extracted, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.journal import Fenced
from surefoot.kernel.model import Progress
from surefoot.kernel.run import Run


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
                    # Each gets one picture, so that a long scan crowds out no photo.
                    files[at] = await with_ocr(run.blobs, file, ocr, max(room, 1))
                    room -= len(files[at].pictures)
        run.journal.record(Extracted(tuple(files)))
