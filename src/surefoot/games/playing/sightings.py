"""What the page saw of a play in Phaser's display list and pixels. None is the game's word."""

from pydantic import BaseModel


class Finding(BaseModel):
    frame: int
    what: str


class Contact(BaseModel):
    """Of one thing with another, or with the finger."""

    began: list[int] = []
    last: int | None = None
    removed: bool = False
    """Whether the first thing was gone soon after."""
    bounced: bool = False


class SeenThing(BaseModel):
    named: int = 0
    """The most objects that bore its name at one time."""
    seen: int = 0
    """The most of them whose pixels were counted, until there were enough."""
    moved: bool = False
    last_at_edge: int | None = None
    left: int = 0
    """As the game ended, apart from those that had just been hit."""
    contacts: dict[str, Contact] = {}
    trace: list[tuple[int, int, int, int]] = []
    """The frame, a hash of all its places and looks until then, and where on screen it is."""


class Sightings(BaseModel):
    piece: Finding | None = None
    """The first sign of something to play with."""
    texts: dict[str, Finding | None] = {}
    """Why each text could not be read, or None if it ever could. Its figures are masked."""
    figures: list[list[tuple[int, float]]] = []
    """For each number on screen that changed: each value, after the frame at which it came."""
    things: dict[str, SeenThing] = {}
