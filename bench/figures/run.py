"""How often the figure check refuses a true figure, and how often it catches a false one.

    python bench/figures/run.py [--cases FILE] [--prose FOLDER] [--show]

`--cases` has tables and notes from TAT-QA, with a claim for each question. `--prose` has whole
reports, in which `{{27%|true}}` labels each claim. `--show` prints every wrong verdict,
and leaves `held-out` out. Never change the check to suit them, or they would tell nothing.
"""

import argparse
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from surefoot.attachments.extract import formats
from surefoot.attachments.layout import Layout
from surefoot.attachments.source import Source
from surefoot.verification.claims import Claim
from surefoot.verification.evidence import Evidence
from surefoot.verification.verify import verified

HERE = Path(__file__).parent
TRUE = ("quoted", "computed", "true")
LABEL = re.compile(r"\{\{(.+?)\|(\w+)\}\}")


class Verdict(NamedTuple):
    case: str
    kind: str
    claims: list[Claim]
    """Those that the check found where the labelled one is."""

    @property
    def refused(self) -> bool:
        return any(claim.status == "unsupported" for claim in self.claims)


def read(name: str, content: str) -> Source:
    """As `surefoot verify` would, but without a process for each file."""
    return Source(
        name, formats.read(Path(name).suffix, content.encode(), layout := Layout()), layout
    )


def questions(file: Path) -> Iterator[Verdict]:
    for number, line in enumerate(file.read_text("utf-8").splitlines()):
        case = json.loads(line)
        csv.writer(table := io.StringIO()).writerows(case["table"])
        evidence = Evidence(
            [read("table.csv", table.getvalue()), read("notes.txt", case["notes"] or "-")]
        )
        for claim in case["claims"]:
            found = verified(Source("draft.md", claim["text"]), evidence).figures
            start = claim["text"].rindex(claim["figure"])
            at_end = [each for each in found if each.start >= start]
            yield Verdict(f"{number}: {claim['text']}", claim["kind"], at_end)


def reports(folder: Path) -> Iterator[Verdict]:
    for file in sorted(folder.glob("*.md")):
        _, *parts = re.split(r"^=== (.+)\n", file.read_text("utf-8"), flags=re.MULTILINE)
        files = dict(zip(parts[::2], parts[1::2], strict=True))
        labelled = files.pop("draft.md")
        sources = [read(name, content) for name, content in files.items()]
        found = verified(Source("draft.md", LABEL.sub(r"\1", labelled)), Evidence(sources))
        claims = [*found.figures, *found.quotations]
        for label in LABEL.finditer(labelled):
            start = len(LABEL.sub(r"\1", labelled[: label.start()]))
            end = start + len(label[1])
            here = [x for x in claims if x.start < end and start < x.start + len(x.text)]
            claims = [x for x in claims if x not in here]
            yield Verdict(f"{file.stem}: {label[1]}", label[2], here)
        yield from (Verdict(f"{file.stem}: {x.text}", "no claim", [x]) for x in claims)


def report(title: str, verdicts: list[Verdict], *, show: bool) -> None:
    print(title)
    for verdict in verdicts if show else ():
        if verdict.refused == (verdict.kind in (*TRUE, "no claim")) or not verdict.claims:
            why = [f"{x.context[-110:]} => {x.source or x.reason}" for x in verdict.claims]
            print(f"  {verdict.kind}, {verdict.case}: {' '.join(why) or 'not seen'}")
    kinds = Counter("true" if v.kind in TRUE else v.kind for v in verdicts)
    refused = Counter("true" if v.kind in TRUE else v.kind for v in verdicts if v.refused)
    for kind, count in sorted(kinds.items()):
        print(f"  {kind:10} {refused[kind]:4} of {count:4} refused, {refused[kind] / count:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=HERE / "../../../shared/figures/cases.jsonl")
    parser.add_argument("--prose", type=Path, default=HERE / "prose")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    if options.cases.exists():
        report("Questions on tables", [*questions(options.cases)], show=options.show)
    report("Reports in prose", [*reports(options.prose)], show=options.show)
    if not options.show:  # Which is for development.
        report("Held-out reports", [*reports(HERE / "held-out")], show=False)


if __name__ == "__main__":
    main()
