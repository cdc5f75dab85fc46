"""The files that need approval to be read, and the places that need it to be written."""

from pathlib import Path


def holds_secrets(real: Path) -> bool:
    return real.name == ".env"


def runs_outside(real: Path, workspace: Path) -> bool:
    """Whether what is written there is later run, or obeyed, with the user's rights."""
    return ".git" in real.relative_to(workspace).parts
