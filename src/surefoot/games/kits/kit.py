"""What every kit's form has, and how a filled form becomes a game's files."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from surefoot.games.inputs import MAX_FRAMES
from surefoot.games.json_files import as_json
from surefoot.games.kits.usual_pieces import NAMES, PIECES
from surefoot.games.spec import Spec

FORM = "kit.json"
_TEMPLATES = Path(__file__).with_name("templates")

# Each name is drawn by looks.js, canvas.js or backdrop.js in templates/shared/src/kit/.
Look = Literal[
    "ball", "brick", "paddle", "star", "heart", "coin", "gem", "apple", "cake", "cup", "flower",
    "drop", "rock", "bomb", "ship", "car", "basket", "key", "door", "flag", "person", "alien",
    "ghost", "cat", "bird", "fish", "mole", "snake", "dino", "cactus",
]  # fmt: skip
Color = Literal[
    "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "gray", "white"
]
Theme = Literal["meadow", "night", "space", "sea", "desert", "snow", "city", "candy"]
Language = Literal["en", "zh"]
Name = Annotated[str, Field(min_length=1, max_length=30)]
Usuals = dict[str | None, tuple[Theme, dict[str, str]]]
"""For each mode, or for None: a theme, and each required piece's key in `PIECES`."""


class Form(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


class Piece(Form):
    name: Name
    look: Look
    color: Color


class Kit(Form):
    """A subclass's docstring is what a model reads when it chooses a kit."""

    name: ClassVar[str]
    """Its key in `KITS`, and its folder in templates/."""
    parts: ClassVar[tuple[str, ...]] = ()
    """Folders in templates/ that it shares with some other kits."""
    size: ClassVar[tuple[int, int]] = (480, 800)
    usuals: ClassVar[Usuals]

    title: Annotated[str, Field(min_length=1, max_length=40)]
    language: Language = "en"
    theme: Theme = "night"
    speed: Annotated[int, Field(ge=1, le=5)] = 3

    @classmethod
    def usual(cls, language: Language, mode: str | None = None) -> dict[str, object]:
        """A form that lacks only `title` and `mode`. With no mode, it suits the first."""
        theme, pieces = cls.usuals.get(mode) or next(iter(cls.usuals.values()))
        form: dict[str, object] = {"language": language, "theme": theme}
        for field, english in pieces.items():
            chinese, look, color = PIECES[english]
            name = chinese if language == "zh" else english
            form[field] = {"name": name, "look": look, "color": color}
        for field in filter(NAMES.__contains__, cls.model_fields):
            form[field] = NAMES[field] if language == "zh" else field
        return form

    @property
    def pace(self) -> float:
        """What `speed` multiplies by, as in settings.js."""
        return 1.22 ** (self.speed - 3)

    def spec(self) -> Spec:
        """What the game is, with the form's own names and numbers, even those that it adjusts."""
        raise NotImplementedError

    def files(self) -> dict[str, bytes]:
        """The whole game, by path."""
        templates = [_TEMPLATES / name for name in ("shared", *self.parts, self.name)]
        copied = {
            file.relative_to(template).as_posix(): file.read_bytes()
            for template in templates
            for file in sorted(template.rglob("*.js"))
        }
        form = {"kit": self.name} | self.model_dump(mode="json")
        return copied | {"game.json": as_json(self.project()), FORM: as_json(form)}

    def project(self) -> dict[str, object]:
        """`game.json`. A kit with tables, couplings or invariants adds them."""
        width, height = self.size
        plays = {
            ending: {"player": f"players/{ending}.js", "frames": MAX_FRAMES}
            for ending in ("win", "lose")
        }
        size = {"width": width, "height": height}
        return {"title": self.title, "entry": "src/main.js", **size, "plays": plays}
