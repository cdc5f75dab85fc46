"""Stand-in art: flat shapes with an outline, on a clear ground."""

import math
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from surefoot.games.files import inside, write
from surefoot.games.screenshots import as_png
from surefoot.kernel.errors import BadInput

# Pillow does not smooth edges, so shapes are drawn larger and then reduced.
OVERSAMPLING = 4

Side = Annotated[int, Field(ge=8, le=1024)]


class Placeholder(BaseModel, frozen=True, extra="forbid"):
    shape: Literal["box", "circle", "triangle", "diamond", "star"] = "box"
    width: Side = 64
    height: Side = 64
    color: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#e8a33d"
    label: Annotated[str, Field(pattern=r"^[ -~]{0,12}$")] = ""
    """ASCII only, since no font is assumed."""


def make_placeholder(folder: Path, path: str, look: Placeholder) -> Path:
    from PIL import Image, ImageColor, ImageDraw

    if inside(folder, path).suffix != ".png":
        raise BadInput(f"{path} must end in .png.")
    width, height = look.width * OVERSAMPLING, look.height * OVERSAMPLING
    image = Image.new("RGBA", (width, height))
    pen, side, box = ImageDraw.Draw(image), min(width, height), (0, 0, width - 1, height - 1)
    dark = tuple(channel // 2 for channel in ImageColor.getrgb(look.color))
    line = max(OVERSAMPLING, side // 20)
    match look.shape:
        case "box":
            pen.rounded_rectangle(box, side // 6, look.color, dark, line)
        case "circle":
            pen.ellipse(box, look.color, dark, line)
        case "triangle" | "diamond" | "star":
            corners = [(x * (width - 1), y * (height - 1)) for x, y in _CORNERS[look.shape]]
            pen.polygon(corners, look.color, dark, line)
    if look.label:
        size = min(side / 2, 1.3 * width / len(look.label))
        pen.text((width / 2, height / 2), look.label, dark, anchor="mm", font_size=size)
    return write(folder, path, as_png(image.reduce(OVERSAMPLING)))


_CORNERS = {
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "star": [
        (0.5 + reach * math.sin(turn * math.pi / 5), 0.53 - reach * math.cos(turn * math.pi / 5))
        for turn, reach in enumerate([0.52, 0.25] * 5)
    ],
}
