"""What the check finds."""

from typing import Literal

from pydantic import BaseModel, Field


class Claim(BaseModel):
    text: str
    context: str
    """The whole sentence or table row."""
    status: Literal["quoted", "computed", "unsupported"]
    source: str | None
    """The file and the place in it. For a computed figure, the formula and its operands."""
    reason: str | None
    """Why it is unsupported, with what the sources say instead."""
    start: int
    """Where `text` begins in the draft's text."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Verification(BaseModel):
    figures: list[Claim]
    quotations: list[Claim]
    """With the clauses that are cited."""
    declared: list[str] = Field(default=[], exclude=True)
    """The figures that the draft gives as targets or assumptions. They are not checked."""

    @property
    def unsupported(self) -> list[Claim]:
        claims = (*self.figures, *self.quotations)
        return sorted((x for x in claims if x.status == "unsupported"), key=lambda x: x.start)
