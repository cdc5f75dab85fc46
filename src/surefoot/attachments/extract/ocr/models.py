"""The two PP-OCRv6 models that ship in RapidOCR's wheel: one finds text, one reads a line of it.

They are run directly. RapidOCR's own pipeline drops doubtful lines, pads short ones to several
times their cost, and may download.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby, product
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import cv2
import numpy as np
import rapidocr
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Array = NDArray[Any]
"""Such as a picture, whose colours are in OpenCV's order: blue, green, red."""

FOLDER = Path(rapidocr.__file__).with_name("models")
THREADS = min(4, cv2.getNumberOfCPUs())

STRIP_HEIGHT = 48
STEP = 8
"""The reader names a character, or none, for each so many pixels of a strip."""
TILE, MARGIN = 1280, 64
"""The finder's memory grows with what it is shown, so it sees a large picture in tiles."""


class Character(NamedTuple):
    text: str
    at: float
    """About its middle, in pixels from the strip's left."""
    confidence: float
    style: Literal["plain", "raised", "struck"] = "plain"


def spelt(characters: Sequence[Character]) -> str:
    """With one sign for each, though it be a whole mark, so that places in the two agree."""
    return "".join(each.text[0] for each in characters)


def text_map(picture: Array) -> Array:
    """For each pixel, the chance that it lies in the core of a line of text."""
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
    chances = np.zeros(padded.shape[:2], np.float32)
    for top, left in product(range(0, height, TILE), range(0, width, TILE)):
        above, before = min(top, MARGIN), min(left, MARGIN)
        tile = padded[top - above : top + TILE + MARGIN, left - before : left + TILE + MARGIN]
        found = _run(_model("det", THREADS), tile)[0]
        chances[top : top + TILE, left : left + TILE] = found[above:, before:][:TILE, :TILE]
    return chances[:height, :width]


def characters(strips: Sequence[Array]) -> list[list[Character]]:
    """What each strip says. Batches are no quicker than one strip at a time on each core."""
    model, alphabet = _model("rec", 1), _alphabet()

    def read(strip: Array) -> list[Character]:
        chances = _run(model, strip)
        best = chances.argmax(axis=1)
        runs = ((index, list(steps)) for index, steps in groupby(range(len(best)), best.item))
        return [
            Character(
                alphabet[index], (steps[0] + steps[-1] + 1) / 2 * STEP, chances[steps, index].max()
            )
            for index, steps in runs
            if alphabet[index]
        ]

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(read, strips))


def _run(model: "InferenceSession", picture: Array) -> Array:
    planes = picture.transpose(2, 0, 1)[np.newaxis].astype(np.float32) / 127.5 - 1
    return np.asarray(model.run(None, {"x": planes})[0])[0]


@cache
def _alphabet() -> list[str]:
    listed = _model("rec", 1).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


@cache
def _model(task: str, threads: int) -> "InferenceSession":
    # Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    cv2.setNumThreads(1)  # a thread for every core would cost more address space than it saves time
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # no two inputs have the same shape
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    file = FOLDER / f"PP-OCRv6_{task}_small.onnx"
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
