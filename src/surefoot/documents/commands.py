import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from surefoot.client.options import Format, Output, show
from surefoot.client.text import printable

if TYPE_CHECKING:
    from surefoot.verification.claims import Verification

app = Typer()


@app.command()
def verify(
    draft: Annotated[Path, Argument(help="Any document that can be read.")],
    attach: Annotated[
        list[Path], Option("--attach", "-a", metavar="SOURCE", help="A file that it draws on.")
    ],
    more: Annotated[list[Path] | None, Argument(metavar="[SOURCE]...", hidden=True)] = None,
    output: Output = Format.text,
) -> None:
    """Trace a document's figures and quotations to its sources. No model is used."""
    import asyncio

    from surefoot.attachments.extract.scans import PROGRESS, Ocr
    from surefoot.verification.verify import verify_files

    ocr = Ocr(lambda *page: print(printable(PROGRESS.format(*page)), file=sys.stderr))
    result = asyncio.run(verify_files(draft, [*attach, *(more or [])], ocr))
    offsets = {"__all__": {"start"}}
    fields = result.model_dump(exclude={"figures": offsets, "quotations": offsets})
    fields |= {"declared": result.declared} if result.declared else {}
    show(fields, _as_text(result), output)
    raise Exit(1 if result.unsupported else 0)


def _as_text(result: "Verification") -> str:
    """What is unsupported comes last, where it is seen."""
    claims = [*result.figures, *result.quotations]
    lines = [f"{x.status:<11}  {x.text}  ({x.source})" for x in claims if x.source]
    for claim in result.unsupported:
        lines += ["", f"unsupported  {claim.text}", f"  in: {claim.context}", f"  {claim.reason}"]
    counts = Counter(claim.status for claim in claims)
    summary = ", ".join(f"{counts[x]} {x}" for x in ("quoted", "computed", "unsupported"))
    if result.declared:
        summary += f". Not checked, as targets or assumptions: {', '.join(result.declared)}"
    return "\n".join([*lines, "", f"{summary}."]).strip()
