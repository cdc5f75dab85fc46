"""Screenshots, and the contact sheet that shows them together."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from pydantic import JsonValue

if TYPE_CHECKING:
    from PIL.Image import Image

State = dict[str, JsonValue]

SHOTS = "verdict-shots"
# Shades closer than this, out of 255, look like one colour.
MIN_CONTRAST = 4


@dataclass(frozen=True)
class Shot:
    """One frame of a play: its picture, and the state that goes with it."""

    play: str
    frame: int
    state: State | None
    png: bytes = field(repr=False)

    @property
    def path(self) -> str:
        return f"{SHOTS}/{self.play}-{self.frame:05}.png"

    @property
    def phase(self) -> JsonValue:
        return self.state and self.state["phase"]

    @cached_property
    def pixel_hash(self) -> str:
        return hashlib.sha256(self.image().tobytes()).hexdigest()

    @cached_property
    def blank(self) -> bool:
        from PIL import ImageStat

        return all(high - low < MIN_CONTRAST for low, high in ImageStat.Stat(self.image()).extrema)

    def image(self) -> "Image":
        from PIL import Image

        return Image.open(BytesIO(self.png)).convert("RGB")


def contact_sheet(shots: Sequence[Shot]) -> bytes:
    from PIL import Image, ImageDraw, ImageOps

    gap, caption, columns = 12, 24, min(len(shots), 5)
    thumbnails = [ImageOps.contain(shot.image(), (320, 400)) for shot in shots]
    width, height = max(thumbnails[0].width, 180) + gap, thumbnails[0].height + caption + gap
    size = (columns * width + gap, math.ceil(len(shots) / columns) * height + gap)
    sheet = Image.new("RGB", size, "#2b2d33")
    for index, (shot, thumbnail) in enumerate(zip(shots, thumbnails, strict=True)):
        x, y = gap + index % columns * width, gap + index // columns * height
        label = f"{shot.play}, frame {shot.frame}: {shot.phase or 'no state'}"
        ImageDraw.Draw(sheet).text((x, y + 2), label, font_size=14)
        sheet.paste(thumbnail, (x, y + caption))
    return as_png(sheet)


def as_png(image: "Image") -> bytes:
    image.save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()
