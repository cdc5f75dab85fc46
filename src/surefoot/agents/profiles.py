"""Agents as Markdown files: front matter, then the prompt."""

import logging
import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator

from surefoot.handwritten import MAX_BYTES, parse_yaml, read_text, validated
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_logger = logging.getLogger("surefoot")


class _FrontMatter(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    name: str = ""
    """Other tools' agent files have one. Ours is the file's name."""
    description: str = ""
    tools: list[str] = ["fs_read_file", "fs_list_dir", "fs_search", "knowledge_search"]
    model: Literal["chat", "light"] = "chat"
    max_turns: PositiveInt = Field(20, alias="maxTurns")

    @field_validator("tools", mode="before")
    @classmethod
    def _split(cls, tools: object) -> object:
        return tools.replace(",", " ").split() if isinstance(tools, str) else tools or []


@cache
def built_in() -> dict[str, Agent]:
    files = sorted(Path(__file__).with_name("builtin").glob("*.md"))
    return {file.stem: _new(file, *_parts(file, read_text(file))) for file in files}


def users_files(home: Path) -> dict[str, Path]:
    files = sorted((home / "agents").glob("[!.]*"))
    return {file.stem.lower(): file for file in files if file.suffix.lower() == ".md"}


def load(file: Path) -> Agent:
    """A user's agent. Under a built-in name, only the prompt is theirs."""
    return _parse(file, read_text(file))


def save_prompt(home: Path, name: str, prompt: str) -> None:
    """Into the user's file, whose front matter stays. Blank restores a built-in agent's own."""
    file = users_files(home).get(name, home / "agents" / f"{name}.md")
    if not prompt.strip():
        if name not in built_in():
            raise BadInput(f"Agent {name}: prompt cannot be blank.")
        return file.unlink(missing_ok=True)
    match = file.exists() and _FRONT_MATTER.match(read_text(file))
    content = f"---\n{match[1] if match else ''}---\n{prompt.strip()}\n".encode(errors="replace")
    if len(content) > MAX_BYTES or re.search(r"[\x00-\x08\x0e-\x1f]", prompt):
        raise BadInput(f"Agent {name}: prompt should be plain text of less than 1 MB.")
    draft = file.with_name(f".{file.name}")
    try:
        file.parent.mkdir(exist_ok=True)
        draft.write_bytes(content)
        draft.replace(file)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None


@lru_cache(256)  # So that a warning is given once, not at every run.
def _parse(file: Path, text: str) -> Agent:
    front, prompt = _parts(file, text)
    if (agent := built_in().get(file.stem.lower())) is None:
        return _new(file, front, prompt)
    fixed = {"tools": agent.tools, "model": agent.model, "maxTurns": agent.max_turns}
    if isinstance(front, dict):
        for key in sorted(front.keys() - {"name", "description"}, key=str):
            if front[key] != fixed.get(key):
                _logger.warning(
                    "%s: `%s` is ignored, as only the prompt of the built-in agent %s can be "
                    "replaced. Give the file another name to make an agent of your own.",
                    *(file, key, agent.name),
                )
    return replace(agent, prompt=prompt or agent.prompt)


def _parts(file: Path, text: str) -> tuple[object, str]:
    if match := _FRONT_MATTER.match(text):
        return parse_yaml("\n" + match[1], file) or {}, match[2].strip()
    if text.lstrip().startswith("---"):
        raise BadInput(f"{file}: the front matter never ends. Close it with a line of ---.")
    return {}, text.strip()


def _new(file: Path, front: object, prompt: str) -> Agent:
    fields = validated(_FrontMatter, front, str(file)).model_dump(exclude={"name"})
    return Agent(name=file.stem.lower(), prompt=prompt, **fields)
