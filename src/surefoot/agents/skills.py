"""Skills as their folders hold them, in the Agent Skills format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import markdown_parts, parse_yaml, read_text, warn_once

IN_WORKSPACE = (".claude/skills", ".agents/skills")
_FILE = "[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]"
MAX_NAME_CHARS = 64
MAX_DESCRIPTION_CHARS = 1024


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    body: str
    file: Path
    """With every symlink to its folder followed."""
    local: bool = False
    """It is the workspace's, so it shows no file that the file tools would refuse."""


def discovered(home: Path, workspace: Path) -> dict[str, Skill]:
    """Of two with one name, the workspace's wins. A broken one stops no other."""
    for folder in (home / "skills").glob("[!.]*/"):
        if not any(folder.glob(_FILE)):  # Such as a cloned repository of many skills.
            warn_once(f"{folder} has no SKILL.md. Put each skill's own folder in {folder.parent}.")
    found = [*_under(home / "skills", None)]
    found += [skill for place in IN_WORKSPACE for skill in _under(workspace / place, workspace)]
    return {skill.name: skill for skill in found if skill.description}


def _under(root: Path, bounds: Path | None) -> Iterator[Skill]:
    for file in sorted(root.glob(f"[!.]*/{_FILE}")):
        try:
            if not file.is_file():
                raise BadInput(f"{file} is not a file.")
            placed = file.parent.resolve() / file.name
            if bounds and not all(p.is_relative_to(bounds) for p in (placed, placed.resolve())):
                raise BadInput(f"{file} is behind a link that leads out of the workspace.")
            yield replace(_parse(placed, file.parent.name, read_text(file)), local=bool(bounds))
        except BadInput as error:
            warn_once(f"{error} The skill is left out.")


@lru_cache(1024)
def _parse(file: Path, folder: str, text: str) -> Skill:
    front, body = markdown_parts(text, file)
    fields = _fields(front, file)
    name = " ".join(str(fields.get("name") or folder).split())[:MAX_NAME_CHARS]
    description = " ".join(str(fields.get("description") or "").split())[:MAX_DESCRIPTION_CHARS]
    if not description:
        raise BadInput(f"{file} has no `description:` in its front matter.")
    # Such a skill is for a person to start by a command, which surefoot does not have.
    unlisted = fields.get("disable-model-invocation") is True
    return Skill(name, "" if unlisted else description, body, file)


def _fields(front: str, file: Path) -> dict[str, object]:
    try:
        fields = parse_yaml(front, file)
    except BadInput as error:
        # `description: Use when: …` is not YAML, but other clients take it, so skills have it.
        folded = re.sub(r"^(description|argument-hint): +(?![>|])", r"\1: >-\n ", front, flags=re.M)
        try:
            fields = parse_yaml(folded, file)
        except BadInput:
            raise error from None
    return fields if isinstance(fields, dict) else {}
