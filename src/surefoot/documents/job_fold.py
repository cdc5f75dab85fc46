"""The job in hand, as a fold of the conversation's log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from surefoot.documents.intent.clauses import Act, Wanted
from surefoot.documents.intent.lengths import length_for
from surefoot.documents.intent.reading import Intent, intent_of
from surefoot.documents.job import MATERIAL, Batch, Job, Order
from surefoot.documents.materials import readable
from surefoot.documents.pictures import is_picture
from surefoot.kernel import events as e
from surefoot.kernel.fold import State
from surefoot.kernel.run import Run

_EDITABLE = (".docx", ".pptx")
_IS_A_QUESTION = re.compile("[?？吗]|什么|多少")
_STARTS_WITH_NO = re.compile(r"(?i)(?:no|nope|nah)\s*[,.!]|不[，。用需必]|没[有别什]")
_OF_EARLIER_FILES = re.compile(
    r"(?i)\b(?:earlier|previous|before|both|all|other|combine)\b|之前|先前|前面|刚才|一起|所有|全部|合并"
)


def job_of(run: Run) -> Job:
    fold = _Fold()
    for event in _heard(run.state):
        fold.apply(event)
    return fold.job


def _heard(state: State) -> Iterator[e.Event]:
    """Messages come with the text of their scans, and not before their turn."""
    log = [*state.earlier, *state.events]
    read = {(x.id, x.name): x for y in log if isinstance(y, e.Extracted) for x in y.attachments}
    waiting = {id(event) for event in [*state.unbriefed][1:]}
    for event in log:
        if not isinstance(event, e.Requested):
            yield event
        elif id(event) not in waiting:
            files = tuple(read.get((file.id, file.name), file) for file in event.attachments)
            yield replace(event, attachments=files)


class _Fold:
    def __init__(self) -> None:
        self.job = Job()
        self._stopped: Job | None = None
        self._has_failed = self._lost_a_child = self._left_a_file = False
        self._batches: dict[str, Batch] = {}
        self._templates: list[str] = []
        self._written: list[str] = []
        self._cards: dict[str, e.Asked] = {}

    def apply(self, event: e.Event) -> None:
        job = self.job
        match event:
            case e.Requested():
                self._cards.clear()
                self._request(event)
            case e.Asked(kind="choice"):
                self._cards[event.card] = job.card = event
            case e.Answered(card, answer) if card in self._cards:
                self._answer(self._cards.pop(card), answer)
            case e.Delegated(agent=agent, labels={"batch": _}) if agent == MATERIAL:
                if not job.batches:  # The model has taken up files from an earlier message.
                    job.batches = [Batch(event.request.attachments)]
                    job.owes_choice = job.act == "other"
            case e.Delegated(child, labels={"path": path} as labels):
                # A release started one writer for a choice, and gave it no format.
                same = [x for x in job.due if x.format == labels.get("format")]
                for order in same[:1] if "format" in labels else job.due:
                    order.writer = child
                self._written.append(path)
            case e.Returned(child, ending, artifacts):
                self._lost_a_child |= ending.status == "cancelled"
                self._left_a_file |= ending.status == "failed" and bool(artifacts)
                for order in (own := [x for x in job.orders if x.writer == child]):
                    order.is_done = ending.status == "completed"
                self._wrote(artifacts, unordered=not own)
            case e.Wrote(version_of=None):
                self._wrote([event], unordered=True)
            case e.Ended():
                self._end(event)
            case _:
                pass

    def _request(self, request: e.Requested) -> None:
        self._templates += [x.name.lower() for x in request.attachments if x.is_template]
        if (batch := Batch(request.attachments)).names:
            self._batches.pop(batch.id, None)
            self._batches[batch.id] = batch
        if not (self._batches or self._templates or request.formats or self._stopped):
            return
        intent = self._intent(request.text)
        act = "make" if request.formats else intent.act
        self.job.is_taken_up = False
        if self._stopped and (act == "continue" or (self._has_failed and act == "other")):
            self.job, self._stopped = self._stopped, None
            self.job.is_taken_up = True
        elif batch.names or act in ("make", "decline"):
            self._stopped = None

        job = self.job
        job.messages += [request.text] if request.text and act != "continue" else []
        job.length = intent.length or job.length
        if batch.names and batch.id not in (sent.id for sent in job.batches):
            job.batches.append(batch)
            # With pictures, any message is one to answer: "Look at this", "Fix this error".
            is_to_look_at = request.text and all(map(is_picture, readable(batch.files)))
            if act in ("other", "continue") and not (job.due or is_to_look_at):
                job.act, job.owes_choice, job.card = "other", True, None
        if act == "make":
            self._order(intent, request.text, request.formats, is_choice=False)
        elif act not in ("other", "continue"):
            self._settle(act)

    def _answer(self, card: e.Asked, answer: str) -> None:
        job, intent = self.job, self._intent(answer)
        if intent.act == "other" and _STARTS_WITH_NO.match(answer):
            intent = Intent("decline")
        is_option = answer in card.options
        format = dict(zip(card.options, card.formats, strict=False)).get(answer)
        names_a_file = intent.act == "make" and job.batches and job.act != "change"
        if not (job.owes_choice or names_a_file or (format and self._batches)):
            return
        is_question = intent.act == "ask" and not is_option and _IS_A_QUESTION.search(answer)
        if intent.act == "decline" or (not format and (intent.act == "change" or is_question)):
            job.owes_choice = False
            self._settle(intent.act)
        else:
            self._order(intent, answer, [format] if format else [], is_choice=True)
            for order in job.due:
                order.is_typed |= is_option

    def _intent(self, text: str) -> Intent:
        """A change to a document that is not there is a wish for one, or leaves the choice open."""
        attached = [name for batch in self._batches.values() for name in batch.names]
        intent = intent_of(text, [*attached, *self._written])
        if intent.act != "change":
            return intent
        formats = {PurePath(path).suffix.lower()[1:] for path in self._written}
        # A job that stopped short of its length is done over at the new one.
        is_retried = self._stopped and any(x.length for x in self._stopped.due)
        if any(file.format not in formats or (is_retried and file.length) for file in intent.files):
            return replace(intent, act="make")
        if self._written or any(name.lower().endswith(_EDITABLE) for name in attached):
            return intent
        return replace(intent, act="make" if intent.length else "other")

    def _settle(self, act: Act) -> None:
        job = self.job
        if act == "decline":
            job.orders = [order for order in job.orders if order.writer or order.is_done]
        if act != "ask":  # After a question, a choice that was open still is.
            job.owes_choice = False
        job.act = act

    def _order(
        self, intent: Intent, words: str, formats: Sequence[e.Format], *, is_choice: bool
    ) -> None:
        job = self.job
        if not intent.adds:
            self._settle("decline")
        job.act, job.owes_choice = "make", False
        if not job.batches or (not is_choice and _OF_EARLIER_FILES.search(words)):
            job.batches = [*self._batches.values()]
        has_only_deck = self._templates and all(
            x.endswith((".pptx", ".potx")) for x in self._templates
        )
        for file in [*map(intent.file_as, formats)] or intent.files or [Wanted()]:
            takes_slides = has_only_deck and not any(x.format == "pptx" for x in intent.files)
            format = file.format or ("pptx" if takes_slides else "docx")
            length = length_for(format, file.length or job.length or intent.length)
            any_prose = not file.format and not takes_slides
            job.orders.append(
                Order(format, file.name, length, words, is_choice, bool(formats), any_prose)
            )

    def _wrote(self, files: Sequence[e.Wrote], *, unordered: bool) -> None:
        """A document that the model makes by itself is not made again, or asked about."""
        job = self.job
        for wrote in files:
            self._written.append(wrote.path)
            if unordered and (order := next((x for x in job.due if x.is_met_by(wrote)), None)):
                order.is_done = True
            if job.card or (job.words and wrote.record):
                job.owes_choice = False

    def _end(self, ended: e.Ended) -> None:
        job, is_cut = self.job, ended.status != "completed" or self._lost_a_child
        if is_unfinished := is_cut and bool(job.batches or job.orders):
            self._stopped = job
            for order in job.orders:
                order.writer = order.writer if order.is_done else None
        # With the file in hand, "that will do" is no wish for another try.
        self._has_failed = is_unfinished and ended.status == "failed" and not self._left_a_file
        self.job = Job(last_answer=ended.answer)
        self._lost_a_child = self._left_a_file = False
        self._cards.clear()
