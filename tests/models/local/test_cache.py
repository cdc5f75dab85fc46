import asyncio

import gguf
import pytest

from surefoot.kernel.errors import BadInput, ModelError
from surefoot.models.local import open_local
from surefoot.models.local.convert import convert

GRANITE = "ibm-granite/granite-3.3-2b-instruct"


async def signals_of_opening(name):
    signals = []
    await (await open_local(name, signals.append)).close()
    return signals


def kept(cache):
    files = (cache / "surefoot").rglob("*")
    return sorted(file.name for file in files if file.is_file() and file.suffix != ".lock")


def files_of(checkpoint):
    return {file.name: file.read_bytes() for file in checkpoint.iterdir()}


async def test_the_default_is_the_makers_gguf_and_then_opens_offline(hub, checkpoint, tiny):
    hub.repos[GRANITE] = files_of(checkpoint)
    hub.repos[f"{GRANITE}-GGUF"] = {"g-Q4_K_M.gguf": b"other", "g-Q4_0.gguf": tiny.read_bytes()}

    await signals_of_opening(None)

    assert hub.downloads == ["g-Q4_0.gguf"]
    hub.stop()
    await signals_of_opening(None)


@pytest.mark.parametrize("gguf_repo", [None, 403, {"g-F16.gguf": b"other"}])
async def test_the_default_is_converted_where_a_mirror_lacks_the_makers_gguf(
    hub, checkpoint, tmp_path, gguf_repo
):
    hub.repos = {GRANITE: files_of(checkpoint), f"{GRANITE}-GGUF": gguf_repo}
    await signals_of_opening(None)
    assert kept(tmp_path) == ["model-Q4_0.gguf"]


async def test_a_passing_fault_of_the_hub_does_not_start_the_larger_download(
    hub, checkpoint, no_waits
):
    hub.repos = {GRANITE: files_of(checkpoint), f"{GRANITE}-GGUF": 500}
    with pytest.raises(ModelError, match="could not be downloaded"):
        await signals_of_opening(None)
    assert hub.downloads == []


async def test_a_checkpoint_is_announced_converted_and_then_opens_offline(
    hub, checkpoint, tmp_path, capfd
):
    name, files = "HuggingFaceTB/SmolLM2-1.7B-Instruct", files_of(checkpoint)
    hub.repos[name] = files | {"onnx/model.onnx": b"not needed"}
    total = sum(map(len, files.values()))

    done = [signal.done for signal in await signals_of_opening(name) if signal.total == total]

    assert (done[0], done[-1]) == (0, total)
    assert done == sorted(done)
    assert kept(tmp_path) == ["model-Q8_0.gguf"]
    hub.stop()
    assert [signal.label.split()[0] for signal in await signals_of_opening(name)] == ["Loading"]
    assert capfd.readouterr() == ("", "")


async def test_every_part_of_a_split_model_is_fetched(hub, checkpoint, tmp_path, monkeypatch):
    whole = gguf.GGUFWriter
    monkeypatch.setattr(gguf, "GGUFWriter", lambda *args: whole(*args, split_max_tensors=6))
    convert(checkpoint, tmp_path / "m-Q8_0.gguf")
    parts = {f"Q8_0/{part.name}": part.read_bytes() for part in tmp_path.glob("*.gguf")}
    hub.repos["o/r"] = parts | {"m-Q4_K_M.gguf": b"not asked for"}

    await signals_of_opening("o/r:q8_0")

    assert kept(tmp_path) == ["m-Q8_0-00001-of-00002.gguf", "m-Q8_0-00002-of-00002.gguf"]


async def test_a_stalled_download_can_be_cancelled_and_leaves_nothing_broken(hub, tiny, tmp_path):
    hub.repos["o/r"] = {"m.gguf": tiny.read_bytes()}
    hub.flowing.clear()
    opening = asyncio.create_task(signals_of_opening("o/r"))
    assert await asyncio.to_thread(hub.asked.wait, 60)

    opening.cancel()
    with pytest.raises(asyncio.CancelledError):
        await opening

    hub.flowing.set()
    await signals_of_opening("o/r")
    assert kept(tmp_path) == ["m.gguf"]


async def test_two_processes_at_once_download_once(hub, tiny):
    hub.repos["o/r"] = {"m.gguf": tiny.read_bytes()}
    hub.flowing.clear()

    def listen(signal):
        if signal.label.startswith("Waiting"):
            hub.flowing.set()

    for model in await asyncio.gather(open_local("o/r", listen), open_local("o/r", listen)):
        await model.close()
    assert hub.downloads == ["m.gguf"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("o/typo", "o/typo is not on the model hub"),
        ("o/r:Q2_K", r"has no Q2_K\. Choose from: m-Q8_0\.gguf"),
        ("o/plain", "has no GGUF file"),
    ],
)
async def test_a_model_that_the_hub_lacks_is_bad_input(hub, name, message):
    hub.repos = {"o/r": {"m-Q8_0.gguf": b"x"}, "o/plain": {"model.safetensors": b"x"}}
    with pytest.raises(BadInput, match=message):
        await signals_of_opening(name)


async def test_with_no_network_the_error_says_so(hub, no_waits):
    hub.stop()
    with pytest.raises(ModelError, match=r"could not be downloaded.*Check the network"):
        await signals_of_opening(None)


async def test_a_model_too_big_for_the_disk_is_refused_before_the_download(hub):
    hub.repos["o/r"], hub.listed_size = {"m.gguf": b"x"}, 10**18
    with pytest.raises(ModelError, match=r"disk is too full.*it needs"):
        await signals_of_opening("o/r")
    assert hub.downloads == []
