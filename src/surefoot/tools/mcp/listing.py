"""A server's tools: their names for a model, and their cache on disk."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from surefoot.kernel.tokens import clip, tokens
from surefoot.text.schemas import sendable_schema
from surefoot.text.user_files import warn_once

PREFIX = "mcp__"
MAX_NAME_CHARS = 64
MAX_DESCRIPTION_TOKENS = 600


@dataclass(frozen=True)
class ListedTool:
    """A tool, in its server's own words."""

    name: str
    description: str
    schema: dict[str, Any]

    @cached_property
    def summary(self) -> str:
        return clip(self.description.strip(), MAX_DESCRIPTION_TOKENS)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """As a model is shown them. Which names it takes is known only to its provider."""
        return sendable_schema(self.schema, any_names=True)

    @cached_property
    def tokens(self) -> int:
        return 20 + tokens(self.summary + json.dumps(self.parameters, ensure_ascii=False))


def tool_name(server: str, tool: str) -> str:
    """One that every provider takes. It depends on no other tool, as the log holds it for ever."""
    name = f"{PREFIX}{server}__{tool}"
    ambiguous = "__" in f"{server}_"
    if not ambiguous and re.fullmatch(rf"[\w-]{{1,{MAX_NAME_CHARS}}}", name, re.ASCII):
        return name
    plain = re.sub(r"[^\w-]+", "_", f"{PREFIX}{server[:20]}__{tool}", flags=re.ASCII)
    return f"{plain[: MAX_NAME_CHARS - 9]}_{_digest(server, tool)}"


def warn_left_out(server: str, tool: str, why: str) -> None:
    which = f"The tool {tool[:MAX_NAME_CHARS]!r}" if tool else "A tool"
    warn_once(f"{which} of the MCP server {server} is left out: {why}. The others still work.")


def cache_tools(home: Path, server: str, tools: Sequence[ListedTool]) -> None:
    file = _file(home, server)
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps([[t.name, t.description, t.schema] for t in tools]))
        draft.replace(file)


def cached_tools(home: Path, server: str) -> list[ListedTool]:
    """What it had when it last ran, so that a call to it still means something while it is down."""
    try:
        return [ListedTool(*tool) for tool in json.loads(_file(home, server).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def _file(home: Path, server: str) -> Path:
    return home / "cache" / "mcp" / f"{_digest(server)}.json"


def _digest(*names: str) -> str:
    return hashlib.sha256(json.dumps(names).encode()).hexdigest()[:8]
