"""A model that can see is shown the images and the scanned pages of a message."""

from collections.abc import Sequence
from itertools import islice

from surefoot.attachments.extract.images import is_image
from surefoot.attachments.pictures import MAX_PICTURES
from surefoot.documents import materials
from surefoot.documents.prompts import prompt
from surefoot.kernel.events import Attachment, Input, Replied, Requested, Told
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import IMAGE_TOKENS


class PicturesShown(Guarantee):
    async def receive(self, run: Run, event: Input) -> None:
        if not isinstance(event, Requested):
            return
        files = [file for file in event.attachments if file.pictures]
        chosen = _chosen(files, run.window // IMAGE_TOKENS)
        for file in files:
            for number, picture in enumerate(file.pictures, 1):
                if (file, number) in chosen:
                    text = prompt("picture", file=file, number=number)
                    run.journal.record(Told(text, picture))
        if left_out := [x.name for x in files if is_picture(x) and (x, 1) not in chosen]:
            can_read = any(getattr(x, "name", x) == "fs_read_file" for x in run.agent.tools)
            run.tell(prompt("pictures_left_out", names=left_out, can_read=can_read))
            if not run.state.started.parent:
                translation = await materials.translation(run, event.attachments)
                run.warn(translation.not_shown.format(translation.separator.join(left_out)))

    async def check(self, run: Run) -> None:
        """A picture with no text has told a model that cannot see nothing at all."""
        replies = (event.reply for event in run.state.events if isinstance(event, Replied))
        files = [x for request in run.state.requests for x in request.attachments]
        wordless = [file.name for file in files if is_picture(file) and not file.text]
        if wordless and (reply := next((x for x in replies if x.missed_pictures), None)):
            translation = await materials.translation(run, files)
            run.warn(translation.not_seen.format(reply.model, translation.separator.join(wordless)))


def is_picture(file: Attachment) -> bool:
    """It was sent to be looked at, unlike a scanned document, for which its text can stand."""
    return bool(file.pictures) and (is_image(file.name) or not (file.text or file.problem))


def _chosen(files: Sequence[Attachment], room: int) -> list[tuple[Attachment, int]]:
    """Of a window with room for so many, pictures may take a quarter, and more pages a tenth."""
    pictures = [(file, 1) for file in files if is_picture(file)]
    chosen = pictures[: min(max(room // 4, 1), MAX_PICTURES)]
    pages = ((file, at) for file in files for at in range(1, len(file.pictures) + 1))
    spare = max(min(room // 10, MAX_PICTURES) - len(chosen), 0)
    return [*chosen, *islice((page for page in pages if page not in chosen), spare)]
