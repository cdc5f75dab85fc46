"""What follows `local/` in a model's name, and which of a repository's files it means."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from surefoot.kernel.errors import BadInput

DEFAULT = "ibm-granite/granite-3.3-2b-instruct"
HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::([\w-]+)|/(.+\.gguf))?")
PART = re.compile(r"-(\d{5})-of-(\d{5})\.gguf$")
PREFERRED = ("Q4_K_M", "Q4_K_S", "Q4_0", "Q5_K_M", "Q6_K", "Q8_0")
"""Best trade of size against quality first."""


@dataclass(frozen=True)
class HubModel:
    repo: str
    quantisation: str | None = None
    file: str | None = None

    def pick(self, files: Collection[str]) -> list[str]:
        """The model's parts in order, or nothing if they are not all among the files."""
        whole = [file for file in models_among(files) if set(_parts(file)) <= set(files)]
        if self.file:
            fitting = [file for file in whole if self.file in _parts(file)]
        elif self.quantisation:
            fitting = [file for file in whole if _is_in(self.quantisation, file)]
        else:
            fitting = [file for q in PREFERRED for file in whole if _is_in(q, file)] or whole
        return _parts(fitting[0]) if fitting else []


def parse(name: str) -> Path | HubModel:
    if name.startswith(("/", "./", "../", "~/")):
        return Path(name).expanduser().absolute()
    match = HUB_NAME.fullmatch(name)
    if not match or ".." in name:
        raise BadInput(
            f"local/{name} is not a model's name. Use local/OWNER/REPO, local/OWNER/REPO:Q4_K_M, "
            "local/OWNER/REPO/FILE.gguf or, for a file on disk, local/./FILE.gguf."
        )
    return HubModel(*match.groups())


def models_among(files: Collection[str]) -> list[str]:
    """Each model's first file, plainest name first. Some GGUFs only accompany a model."""
    companions = ("mmproj", "imatrix.gguf")
    firsts = {
        _parts(file)[0]
        for file in files
        if file.endswith(".gguf") and not any(word in file for word in companions)
    }
    return sorted(firsts, key=lambda file: (len(file), file))


def _parts(file: str) -> list[str]:
    if not (match := PART.search(file)):
        return [file]
    stem, count = file[: match.start()], match[2]
    return [f"{stem}-{part:05}-of-{count}.gguf" for part in range(1, int(count) + 1)]


def _is_in(quantisation: str, file: str) -> bool:
    """Whole words only: F16 is not BF16, and Q6_K is not Q6_K_L."""
    word = rf"(?<![a-z0-9]){re.escape(quantisation)}(?!\w)"
    return re.search(word, PurePosixPath(file).name, re.IGNORECASE) is not None
