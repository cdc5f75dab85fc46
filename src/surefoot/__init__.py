"""A self-hosted agent harness. The names here and in `surefoot.testing` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.conversations.result import Result, TypedResult
    from surefoot.harness.harness import Harness
    from surefoot.kernel.agent import Agent
    from surefoot.kernel.errors import SurefootError, ToolError
    from surefoot.kernel.guarantee import Guarantee, Unmet
    from surefoot.kernel.run import Run
    from surefoot.kernel.tool import tool
    from surefoot.verification.claims import Verification
    from surefoot.verification.verify import verify

__all__ = [
    "Agent",
    "Guarantee",
    "Harness",
    "Result",
    "Run",
    "SurefootError",
    "ToolError",
    "TypedResult",
    "Unmet",
    "Verification",
    "tool",
    "verify",
]

# Loaded at first use, so that the CLI and the file readers start quickly.
_HOMES = {
    "Agent": "kernel.agent",
    "Guarantee": "kernel.guarantee",
    "Harness": "harness.harness",
    "Result": "conversations.result",
    "Run": "kernel.run",
    "SurefootError": "kernel.errors",
    "ToolError": "kernel.errors",
    "TypedResult": "conversations.result",
    "Unmet": "kernel.guarantee",
    "Verification": "verification.claims",
    "tool": "kernel.tool",
    "verify": "verification.verify",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'surefoot' has no attribute {name!r}")
    return getattr(import_module(f"surefoot.{_HOMES[name]}"), name)
