"""How a route gets the whole harness. Apart from `core`, so that a program loads no FastAPI."""

from typing import Annotated

from surefoot.api.access import provided
from surefoot.harness.core import Core

WithCore = Annotated[Core, provided(Core)]
