"""Brings a model from the hub into the cache, once. A file is in the cache whole or not at all."""

import errno
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub as hub  # It loads its client at first use, which a cached model is spared.
import platformdirs
from filelock import FileLock
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from tqdm import tqdm

from surefoot.kernel.errors import BadInput, ModelError
from surefoot.kernel.model import Listener, Progress
from surefoot.models.local.known import Known, known
from surefoot.models.local.names import HubModel, models_among

SHARES = {"Q8_0": 34 / 64, "Q4_0": 20 / 64}
"""Of a 16-bit checkpoint's size: the bytes that 32 weights take, with the embeddings at Q8_0."""
NOT_SERVED = (401, 403, 404)


def fetch(model: HubModel, listen: Listener) -> Path:
    """The model's GGUF, or the first part of a split one."""
    folder = folder_of(model)
    with _explained(model.repo, folder):
        if file := cached(model):
            return file
        listen(Progress(f"Looking up {model.repo}"))
        source, sizes = _source(model)
        staging = folder.with_name(f".{folder.name}.partial")
        with _lock(folder.with_name(f".{folder.name}.lock"), model.repo, listen):
            if file := cached(model):
                return file
            files = _stage(source, sizes, staging, listen)
            for file in files:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (staging / file).replace(folder / file)
            shutil.rmtree(staging)
            return folder / files[0]


def folder_of(model: HubModel) -> Path:
    return platformdirs.user_cache_path("surefoot") / "models" / model.repo


def cached(model: HubModel) -> Path | None:
    folder = folder_of(model)
    files = model.pick([path.relative_to(folder).as_posix() for path in folder.rglob("*.gguf")])
    return folder / files[0] if files else None


@contextmanager
def _lock(path: Path, repo: str, listen: Listener) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        listen(Progress(f"Waiting for another process to download {repo}"))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _source(model: HubModel) -> tuple[HubModel, dict[str, int]]:
    """Where to download from: the maker's GGUF if there is one, unless a mirror lacks it."""
    if (recipe := _recipe(model)) and recipe.gguf_repo:
        ready = HubModel(recipe.gguf_repo, recipe.quantisation)
        try:
            if ready.pick(sizes := _sizes(ready.repo)):
                return ready, sizes
        except HfHubHTTPError as error:
            if error.response.status_code not in NOT_SERVED:
                raise
    return model, _sizes(model.repo)


def _recipe(model: HubModel) -> Known | None:
    """Only a checkpoint's bare name is converted."""
    recipe = known(model.repo) if model == HubModel(model.repo) else None
    return recipe if recipe and recipe.repo.lower() == model.repo.lower() else None


def _sizes(repo: str) -> dict[str, int]:
    listing = hub.list_repo_tree(repo, recursive=True)
    return {file.path: file.size for file in listing if isinstance(file, hub.RepoFile)}


def _stage(model: HubModel, sizes: Mapping[str, int], staging: Path, listen: Listener) -> list[str]:
    """Files that an interrupted attempt finished are used again. The hub resumes no others."""
    staging.mkdir(exist_ok=True)
    for fragment in staging.rglob("*.incomplete"):
        fragment.unlink()
    if recipe := _recipe(model):
        from surefoot.models.local.convert import convert, is_needed  # gguf takes a second.

        wanted = {file: size for file, size in sizes.items() if is_needed(file)}
        _require_room(staging, wanted, int(sum(wanted.values()) * SHARES[recipe.quantisation]))
        _download(model.repo, wanted, staging, listen)
        listen(Progress(f"Converting {model.repo}"))
        converted = f"model-{recipe.quantisation}.gguf"
        convert(staging, staging / converted, recipe.quantisation)
        return [converted]
    wanted = {file: sizes[file] for file in model.pick(sizes)}
    if not wanted:
        raise BadInput(_no_such_file(model, models_among(sizes)))
    _require_room(staging, wanted)
    _download(model.repo, wanted, staging, listen)
    return list(wanted)


def _no_such_file(model: HubModel, offered: list[str]) -> str:
    if not offered:
        return f"{model.repo} has no GGUF file. Name a repository that has, often ending in -GGUF."
    asked = model.file or model.quantisation or "complete model"
    return f"{model.repo} has no {asked}. Choose from: {', '.join(offered)}."


def _require_room(staging: Path, sizes: Mapping[str, int], spare: int = 0) -> None:
    needed = spare + sum(size for file, size in sizes.items() if not (staging / file).exists())
    if needed > (free := shutil.disk_usage(staging).free):
        raise OSError(errno.ENOSPC, f"it needs {_in_words(needed)} and {_in_words(free)} is free")


def _download(repo: str, sizes: Mapping[str, int], staging: Path, listen: Listener) -> None:
    total, finished = sum(sizes.values()), 0
    label = f"Downloading {repo} ({_in_words(total)}, once)"

    class Bar(tqdm):  # pyright: ignore[reportMissingTypeArgument]
        """The hub reports progress only to a tqdm class."""

        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), disable=True)

        def update_transfer(self, count: int) -> None:
            self.n += count
            listen(Progress(label, min(finished + int(self.n), total), total))

        def set_transfer_postfix_str(self, text: str, refresh: bool) -> None:
            """Xet downloads call this on any bar that has `update_transfer`."""

    listen(Progress(label, 0, total))
    for file, size in sizes.items():
        hub.hf_hub_download(repo, file, local_dir=staging, tqdm_class=Bar)
        finished += size
        listen(Progress(label, finished, total))


def _in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


@contextmanager
def _explained(repo: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except RepositoryNotFoundError as error:
        raise BadInput(
            f"{repo} is not on the model hub, or is private or gated. "
            "Check its spelling, or set HF_TOKEN to a token that may read it."
        ) from error
    except (httpx2.HTTPError, HfHubHTTPError, ConnectionError) as error:
        raise ModelError(
            f"{repo} could not be downloaded: {error}. Check the network and try again, "
            "or set SUREFOOT_MODEL to another model."
        ) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ModelError(
                f"The disk is too full for {repo}: {error.strerror}. "
                f"Make room for {folder}, or set XDG_CACHE_HOME to a folder on another disk."
            ) from error
        raise ModelError(f"{repo} could not be saved to {folder}: {error}") from error
