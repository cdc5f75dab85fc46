"""A feature is a folder with a `feature.py`, which defines `FEATURE`. Nothing else names one."""

from functools import cache
from importlib import import_module
from pathlib import Path

from surefoot.feature.protocol import Feature


@cache
def installed() -> tuple[Feature, ...]:
    files = sorted(Path(__file__).parents[1].glob("*/feature.py"))
    return tuple(import_module(f"surefoot.{file.parent.name}.feature").FEATURE for file in files)
