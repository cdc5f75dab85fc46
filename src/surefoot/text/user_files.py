"""Reading what users write by hand, with errors that name the file and the place."""

import json
import logging
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from surefoot.kernel.errors import BadInput
from surefoot.text.decoding import Decoded, decoded
from surefoot.text.yaml_reader import MAX_BYTES, YamlError, read

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"\s*```\w*\s*(---|\{)")


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return text_of(stream.read(MAX_BYTES + 1), file)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None


def text_of(content: bytes, source: object) -> str:
    if len(content) > MAX_BYTES:
        raise BadInput(f"{source} is larger than the limit of 1 MB.")
    try:
        text, guess = _decoded(content) if len(content) < 2**16 else decoded(content)
    except UnicodeError:
        raise BadInput(f"{source} is not text. Save it as UTF-8.") from None
    if guess:
        warn_once(f"{source} is not UTF-8, and was read as {guess}. Save it as UTF-8 to be sure.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(256)  # Finding the encoding costs far more than reading the file again.
def _decoded(content: bytes) -> Decoded:
    return decoded(content)


def parse_yaml(text: str, source: object) -> object:
    try:
        documents = read(text.encode())
    except YamlError as error:
        raise BadInput(f"{source}, line {error.line}: {error.message} {error.fix}") from None
    if len(documents) > 1:
        raise BadInput(f"{source}, line {documents[1].line(())}: remove this second document.")
    return documents[0].data if documents else None


def parse_json(text: str, source: object) -> object:
    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
            raise BadInput(f"{source}: {twice[0]} is given twice.")
        return dict(pairs)

    _refuse_fence(text, source)
    try:
        return json.loads(text, object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{source}, line {error.lineno}: not valid JSON ({error.msg}). "
            "It should be one {…}, with no comment, and no comma before } or ]."
        ) from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{source} is not valid JSON ({error}).") from None


def markdown_parts(text: str, source: object) -> tuple[str, str]:
    """The front matter's YAML, with its lines numbered as in the file, and the rest."""
    _refuse_fence(text, source)
    if match := FRONT_MATTER.match(text):
        return "\n" + match[1], match[2].strip()
    if text.lstrip().startswith("---"):
        raise BadInput(f"{source}: the front matter never ends. Close it with a line of ---.")
    return "", text.strip()


def _refuse_fence(text: str, source: object) -> None:
    if _FENCE.match(text):
        raise BadInput(f"{source} is inside a Markdown fence. Remove the ``` lines.")


@lru_cache(256)
def warn_once(problem: str) -> None:
    """Users' files are read at every wake of a run."""
    logging.getLogger("surefoot").warning("%s", problem)
