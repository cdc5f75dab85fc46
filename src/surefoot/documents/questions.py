"""Asking the model many questions, a few at a time, and none of them twice."""

import asyncio
import hashlib
import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.kernel.events import Consulted
from surefoot.kernel.journal import Fenced
from surefoot.kernel.limits import overspent
from surefoot.kernel.model import Progress, Reply
from surefoot.kernel.run import Run

MAX_FAILURES_IN_A_ROW = 5
"""Then the provider is taken to be down, and the other questions are spared their retries."""

Answer = Reply | ModelError | None
"""None if the run's budget was spent first."""

_logger = logging.getLogger("surefoot")


@dataclass(frozen=True)
class Question:
    about: str
    text: str
    progress: str
    max_tokens: int | None = None

    @property
    def subject(self) -> str:
        """An answer is found again by its question, even if a restart brings another window."""
        return f"{self.about} ({hashlib.sha256(self.text.encode()).hexdigest()[:8]})"


class Questioner:
    """Commits each answer as it comes, so a hook that uses it may be run again.

    Such a hook must be the first of its run, and record nothing else until it has asked all.
    """

    def __init__(self, run: Run, at_once: int) -> None:
        self._run, self._at_once = run, at_once
        self._failures: list[ModelError] = []
        """Since the last reply."""

    async def ask(self, questions: Sequence[Question]) -> list[Answer]:
        run = self._run
        answers: dict[str, Answer] = dict(_replies(run))
        waiting = deque({q.subject: q for q in questions if q.subject not in answers}.values())
        asking: dict[asyncio.Task[Answer], Question] = {}
        try:
            while asking or (waiting and self._may_ask):
                while waiting and len(asking) < self._at_once and self._may_ask:
                    question = waiting.popleft()
                    asking[asyncio.create_task(self._answer(question))] = question
                # After each commit, which wipes it off the page. A total would be read as bytes.
                run.listen(Progress(next(iter(asking.values())).progress))
                done, _ = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
                answers |= {asking.pop(task).subject: task.result() for task in done}
                await run.journal.commit()  # Only here, so that no two commits interleave.
        finally:
            for task in asking:
                task.cancel()
            await asyncio.gather(*asking, return_exceptions=True)
        if run.journal.leaving:
            raise Fenced  # To return would count the hook as done. The next worker runs it again.
        return [answers.get(question.subject, self._outage) for question in questions]

    @property
    def _outage(self) -> ModelError | None:
        return self._failures[-1] if len(self._failures) >= MAX_FAILURES_IN_A_ROW else None

    @property
    def _may_ask(self) -> bool:
        run = self._run
        return not (self._outage or run.journal.leaving or overspent(run.state, run.agent))

    async def _answer(self, question: Question) -> Answer:
        subject = question.subject
        try:
            await self._run.consult(question.text, subject, question.max_tokens)
        except ContextOverflow as overflow:
            return overflow
        except ModelError as error:
            _logger.warning("No answer about %s: %s", question.about, error)
            self._failures.append(error)
            return error
        self._failures.clear()
        return _replies(self._run).get(subject)


def _replies(run: Run) -> dict[str, Reply]:
    return {e.subject: e.reply for e in run.state.events if isinstance(e, Consulted)}
