"""A draft's figures and quotations, each with its source or the reason that it has none."""

import asyncio
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from surefoot.attachments.attach import MAX_ATTACHMENTS
from surefoot.attachments.extract.scans import Ocr
from surefoot.attachments.source import Source, read_sources
from surefoot.attachments.upload import upload_of
from surefoot.kernel.errors import BadInput
from surefoot.tables.grids import find_grids
from surefoot.verification import marks, reasons
from surefoot.verification.claims import Claim, Verification
from surefoot.verification.evidence import Evidence
from surefoot.verification.figures import Figure
from surefoot.verification.matching import is_exact
from surefoot.verification.mentions import mentions_in
from surefoot.verification.parsed import Parsed
from surefoot.verification.quotations import citations_in, quotations_in
from surefoot.verification.terms import label_terms
from surefoot.verification.tracing import Trace, trace_all

DATELINE = label_terms("date dated prepared report updated 日期 报告日期")
BYLINE = re.compile(r"\W*(?:prepared|compiled|written|编制|撰写)", re.IGNORECASE)
MAX_FIGURES = 30_000


async def verify(
    draft: str | PathLike[str], sources: Iterable[str | PathLike[str]]
) -> Verification:
    """Traces a file's figures and quotations to other files. No model is used."""
    paths = [Path(sources)] if isinstance(sources, str | PathLike) else [*map(Path, sources)]
    return await verify_files(Path(draft), paths, Ocr())


async def verify_files(draft: Path, sources: Sequence[Path], ocr: Ocr) -> Verification:
    if not 1 <= len(sources) <= MAX_ATTACHMENTS:
        raise BadInput(f"Name 1 to {MAX_ATTACHMENTS} sources to check the draft against.")
    files = [await asyncio.to_thread(upload_of, path) for path in (draft, *dict.fromkeys(sources))]
    with ocr:
        # Each is seen through, since a reader that is cancelled as it starts can hang the loop.
        reading = (read_sources(*file, ocr) for file in files)
        read = await asyncio.gather(*reading, return_exceptions=True)
    if failure := next((each for each in read if isinstance(each, BaseException)), None):
        raise failure
    (text, *more), *others = (each for each in read if isinstance(each, list))
    if more:
        raise BadInput(f"{draft} holds several files. Name one draft.")
    return await asyncio.to_thread(lambda: verified(text, Evidence([*chain(*others)])))


def verified(draft: Source, evidence: Evidence) -> Verification:
    unmarked = marks.Unmarked(draft.text)
    plain = replace(draft, text=unmarked.text)
    parsed = Parsed(plain, find_grids(plain))
    figures = [*islice(filter(_is_claim, parsed.figures()), MAX_FIGURES + 1)]
    if len(figures) > MAX_FIGURES:
        raise BadInput(f"{draft.name} has over {MAX_FIGURES:,} figures, too many to check.")
    figures.sort(key=lambda figure: figure.start)
    ends = {figure: unmarked.span(figure.start, len(figure.text)).stop for figure in figures}
    declared = {figure: None for figure in figures if marks.is_declared(draft.text, ends[figure])}
    traces = trace_all(evidence, [figure for figure in figures if figure not in declared])
    quotations = [*_quotations(parsed, evidence)]
    # Words that a source has are true to it, whatever else in the sources they might be about.
    found = [claim for claim in quotations if claim.source]
    claims = [_claim(figure, trace) for figure, trace in traces.items()]

    def as_written(claim: Claim) -> Claim:
        span = unmarked.span(claim.start, len(claim.text))
        text = draft.text[span] if span.stop - span.start > len(claim.text) else claim.text
        return claim.model_copy(update={"start": span.start, "text": text})

    return Verification(
        figures=[as_written(_vouched(claim, found)) for claim in claims],
        quotations=[*map(as_written, quotations)],
        declared=[figure.text for figure in declared],
    )


def _is_claim(figure: Figure) -> bool:
    """A date that stands alone is the draft's own."""
    words = label_terms(mentions_in(figure.context).words)
    is_dateline = figure.mention.days and (words <= DATELINE or BYLINE.match(figure.context))
    return figure.mention.is_claim and not (is_dateline and not figure.in_table)


def _claim(figure: Figure, trace: Trace) -> Claim:
    said = {"text": figure.text, "context": figure.context, "start": figure.start}
    if not (fact := trace.support):
        reason = reasons.of_figure(figure, trace)
        return Claim(**said, status="unsupported", source=None, reason=reason)
    if fact.formula:
        return Claim(**said, status="computed", source=fact.source, reason=None)
    if is_exact(figure, fact):
        return Claim(**said, status="quoted", source=fact.source, reason=None)
    source = f"{fact.shown} rounded: {fact.source}"
    return Claim(**said, status="computed", source=source, reason=None)


def _quotations(draft: Parsed, evidence: Evidence) -> Iterator[Claim]:
    whole, sources = draft.source.live, evidence.wordings
    found = [*quotations_in(whole, sources), *citations_in(whole, sources)]
    for text, start, source, is_clause in sorted(found, key=lambda each: each.start):
        context = draft.context_of(start, start + len(text))
        yield Claim(
            text=text,
            context=context,
            status="quoted" if source else "unsupported",
            source=source,
            reason=None if source else reasons.of_quotation(context, is_clause=is_clause),
            start=start,
        )


def _vouched(claim: Claim, quotations: list[Claim]) -> Claim:
    at = bisect_right(quotations, claim.start, key=lambda quotation: quotation.start)
    if claim.source or not at or quotations[at - 1].end < claim.end:
        return claim
    vouched = {"status": "quoted", "source": quotations[at - 1].source, "reason": None}
    return claim.model_copy(update=vouched)
