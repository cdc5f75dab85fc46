"""The guarantee that a reader can tell which figures and quotations the sources support."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from surefoot.attachments.source import Source
from surefoot.documents import materials
from surefoot.documents.drafts import Draft, drafts_of, may_write_draft
from surefoot.documents.marking import marked
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import Translation, translation_for
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Called
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.store.records import Entry
from surefoot.verification.marks import UNVERIFIED, is_marked

if TYPE_CHECKING:
    from surefoot.documents.sources import Sources
    from surefoot.verification.claims import Claim, Verification
    from surefoot.verification.conflicts import Conflict
    from surefoot.verification.evidence import Evidence

MAX_TOLD = 20
MAX_WARNED = 10

LogOf = Callable[[str], Awaitable[Sequence[Entry]]]


class FiguresTraced(Guarantee):
    """The model is told once what fails. What is left, the harness marks."""

    def __init__(self, log_of: LogOf, *, digest: bool = False) -> None:
        """`log_of` gives the log of a run's whole conversation."""
        self._log_of, self._digest = log_of, digest
        self._sources: Sources | None = None
        self._evidence: Evidence
        self._checked: dict[str, tuple[str, Verification]] = {}

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> None:
        """Warns ahead, as a run that fails or is stopped never comes to its check."""
        if (files := run.state.materials.values()) and may_write_draft(tool, arguments):
            translation = await materials.translation(run, files)
            run.warn(translation.unfinished_check, subject=_unfinished(run))

    async def check(self, run: Run) -> Unmet | None:
        unmet = await self._first_unmet(run)
        if not unmet and run.state.warnings.get(_unfinished(run)):
            run.warn(subject=_unfinished(run))
        return unmet

    async def _first_unmet(self, run: Run) -> Unmet | None:
        files = run.state.materials.values()
        drafts = await drafts_of(run) if files and not self._digest else []
        if not drafts and not (self._digest and materials.readable(files)):
            return None
        translation = await materials.translation(run, files)
        await self._take_sources(run, translation)
        if self._digest:
            return await self._check_digest(run, translation)
        for draft in drafts:
            if unmet := await self._check_document(run, draft, translation):
                return unmet
        return None

    async def _check_digest(self, run: Run, translation: Translation) -> Unmet | None:
        text = claimed = run.answer
        if run.state.answered_by_harness:  # It ends with our own words on what was not read.
            claimed = text.rpartition(f"## {translation.unread}\n> ")[0] or text
        result = await self._traced(Source("digest", claimed))
        if unmarked := _unmarked(text, result):
            mark = UNVERIFIED[translation.language]
            fix = partial(run.say, marked(text, text, unmarked, mark)[0])
            # A new digest from the model would lack what the harness has added to this one.
            retry = not run.state.answered_by_harness and not run.has_small_window
            reason = prompt(
                "untraced_digest", claims=unmarked[:MAX_TOLD], more=len(unmarked) - MAX_TOLD
            )
            return self._ladder(
                run,
                "digest",
                f"digest {hashlib.sha256(text.encode()).hexdigest()[:8]}",
                reason,
                fix,
                retry,
            )
        run.warn(*_warnings(translation.digest, result, translation), subject=f"figures {run.id}")
        return None

    async def _check_document(
        self, run: Run, draft: Draft, translation: Translation
    ) -> Unmet | None:
        try:
            shown, result = await self._verified(run, draft)
        except BadInput as problem:
            warning = translation.unchecked.format(name=draft.path, problem=problem)
            run.warn(warning, subject=f"figures {draft.path}")
            return None
        if (text := _with_marks(draft, shown, result)) != draft.text:
            unmarked = _unmarked(shown, result)
            reason = prompt(
                "untraced",
                path=draft.path,
                is_revision=draft.is_revision,
                claims=unmarked[:MAX_TOLD],
                more=len(unmarked) - MAX_TOLD,
            )
            fix = partial(draft.replace_with, run, text)
            return self._ladder(
                run, draft.path, draft.version, reason, fix, bool(unmarked) and _writes(run)
            )
        run.warn(*_warnings(draft.path, result, translation), subject=f"figures {draft.path}")
        return None

    def _ladder(
        self, run: Run, name: str, version: str, reason: str, fix: Callable[[], None], retry: bool
    ) -> Unmet:
        """One reminder for a document, and one marking for each version of it."""
        if retry and not run.state.counts.halted and not run.state.rungs[self.name, name, "remind"]:
            return Unmet(reason, subject=name)
        return Unmet(prompt("marking", name=name), reminders=0, subject=version, fix=fix)

    async def _take_sources(self, run: Run, translation: Translation) -> None:
        from surefoot.documents.sources import Sources
        from surefoot.verification.conflicts import conflicts_in

        known, sources = self._sources, Sources.of(await self._log_of(run.id))
        if not known or replace(known, queries=()) != replace(sources, queries=()):
            self._evidence = await sources.evidence(run.blobs)
            conflicts = await asyncio.to_thread(conflicts_in, self._evidence)
            run.warn(*_of_conflicts(conflicts, translation), subject="conflicts")
        if known != sources:
            self._evidence = self._evidence.with_queries(sources.queries)
            self._sources, self._checked = sources, {}

    async def _traced(self, text: Source) -> Verification:
        from surefoot.verification.verify import verified

        return await asyncio.to_thread(verified, text, self._evidence)

    async def _verified(self, run: Run, draft: Draft) -> tuple[str, Verification]:
        from surefoot.documents.checking import checked

        assert self._sources
        if draft.sha256 not in self._checked:
            content = await asyncio.to_thread((run.workspace / draft.path).read_bytes)
            self._checked[draft.sha256] = await checked(
                run.blobs, draft.path, content, draft.record, self._sources, self._evidence
            )
        return self._checked[draft.sha256]


def _unfinished(run: Run) -> str:
    return f"the figure check of {run.id}"


def _writes(run: Run) -> bool:
    """Whether the model has saved anything itself. If not, it will not mend it either."""
    ours = {event.call.id for event in run.state.events if isinstance(event, Called)}
    return any(not each.error and each.call.id not in ours for each in run.state.outcomes)


def _unmarked(shown: str, result: Verification) -> list[Claim]:
    return [claim for claim in result.unsupported if not is_marked(shown, claim.end)]


def _with_marks(draft: Draft, shown: str, result: Verification) -> str:
    """And with a closing note that says what they mean, and lists any that found no place."""
    if not result.unsupported:
        return draft.text
    translation = translation_for(shown)
    mark = UNVERIFIED[translation.language]
    text, lost = marked(draft.text, shown, result.unsupported, mark)
    listed = dict.fromkeys(f"{' '.join(claim.text.split())}{mark}" for claim in lost)
    notes = [translation.marks_note, *listed]
    new = [note for note in notes if note not in shown and draft.escaped(note) not in text]
    return draft.with_appended(text, new)


def _of_conflicts(conflicts: Sequence[Conflict], translation: Translation) -> list[str]:
    return [
        (translation.corrected if is_correction else translation.conflict).format(first, second)
        for first, second, is_correction in conflicts[:MAX_WARNED]
    ]


def _warnings(name: str, result: Verification, translation: Translation) -> list[str]:
    unsupported = result.unsupported
    warnings = [
        translation.unsupported.format(name=name, text=claim.text, reason=claim.reason)
        for claim in unsupported[:MAX_WARNED]
    ]
    if len(unsupported) > MAX_WARNED:
        warnings.append(
            translation.more_unsupported.format(name=name, count=len(unsupported) - MAX_WARNED)
        )
    if result.declared:
        figures = ", ".join(result.declared[:MAX_WARNED]) + "…" * (
            len(result.declared) > MAX_WARNED
        )
        warnings.append(translation.declared.format(name=name, figures=figures))
    return warnings
