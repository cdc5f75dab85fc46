"""Agents as Markdown files: front matter, then the prompt."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator, model_validator

from surefoot.agents.guarantees.declared import declared
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import (
    FRONT_MATTER,
    MAX_BYTES,
    markdown_parts,
    parse_yaml,
    read_text,
    warn_once,
)
from surefoot.text.validation import validated


class _FrontMatter(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    name: str = ""
    """Other tools' agent files have one. Ours is the file's name."""
    description: str = ""
    tools: list[str] = ["fs_read_file", "fs_list_dir", "fs_search", "knowledge_search"]
    skills: list[str] = ["*"]
    agents_md: bool = Field(True, alias="agentsMd")
    guarantees: list[object] = []
    model: Literal["chat", "light"] = "chat"
    max_turns: PositiveInt = Field(20, alias="maxTurns")

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, front: dict[str, object]) -> dict[str, object]:
        """But a blank list of tools or skills is none, not the default."""
        return {k: v for k, v in front.items() if v is not None or k in ("tools", "skills")}

    @field_validator("model", mode="before")
    @classmethod
    def _any_case(cls, model: object) -> object:
        return model.lower() if isinstance(model, str) else model

    @field_validator("tools", "skills", mode="before")
    @classmethod
    def _split(cls, names: object) -> object:
        return names.replace(",", " ").split() if isinstance(names, str) else names or []

    @field_validator("guarantees", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        """Without the dashes, they are one mapping."""
        if isinstance(given, dict) and "arguments" not in given:
            return [{kind: value} for kind, value in given.items()]
        return [given] if isinstance(given, dict) else given


@cache
def built_in(*more: Path) -> dict[str, Agent]:
    """Those in `builtin/`, and in the features' files."""
    files = [*Path(__file__).with_name("builtin").glob("*.md"), *more]
    files.sort(key=lambda file: file.stem)
    return {file.stem: _new(file, *_parts(file, read_text(file))) for file in files}


def users_files(home: Path) -> dict[str, Path]:
    files = sorted((home / "agents").glob("[!.]*"))
    return {file.stem.lower(): file for file in files if file.suffix.lower() == ".md"}


def load(file: Path, built_in: Mapping[str, Agent]) -> Agent:
    """A user's agent. Under a built-in name, only the prompt is theirs."""
    front, prompt = _parts(file, read_text(file))
    if (agent := built_in.get(file.stem.lower())) is None:
        return _new(file, front, prompt)
    fixed: dict[object, object] = {
        "tools": agent.tools,
        "model": agent.model,
        "maxTurns": agent.max_turns,
    }
    for key in sorted(front.keys() - {"name", "description"}, key=str):
        if key not in fixed or front[key] != fixed[key]:
            warn_once(
                f"{file}: `{key}` is ignored, as only the prompt of the built-in agent "
                f"{agent.name} can be replaced. Give the file another name to make an agent of "
                "your own."
            )
    return replace(agent, prompt=prompt or agent.prompt)


def save_prompt(home: Path, name: str, prompt: str) -> None:
    """Into the user's file, whose front matter stays. Blank restores a built-in agent's own."""
    file = users_files(home).get(name, home / "agents" / f"{name}.md")
    if not prompt.strip():
        return file.unlink(missing_ok=True)
    match = file.exists() and FRONT_MATTER.match(read_text(file))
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


@lru_cache(256)
def _parts(file: Path, text: str) -> tuple[dict[object, object], str]:
    yaml, prompt = markdown_parts(text, file)
    if not isinstance(front := parse_yaml(yaml, file) or {}, dict):
        raise BadInput(f"{file}: the front matter should be lines such as `model: light`.")
    return front, prompt


def _new(file: Path, front: object, prompt: str) -> Agent:
    fields = validated(_FrontMatter, front, str(file))
    return Agent(
        name=file.stem.lower(),
        prompt=prompt,
        guarantees=declared(fields.guarantees, fields.tools, file),
        **fields.model_dump(exclude={"name", "guarantees"}),
    )
