"""The real llama.cpp, running the tiny model."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path

import httpx2
import pytest

from surefoot.kernel.errors import BadInput, ModelError
from surefoot.models import local
from surefoot.models.local import open_local
from surefoot.models.local.process import serving
from surefoot.testing import Prompt, Request


def ignore(signal):
    pass


async def is_listening(url):
    async with httpx2.AsyncClient() as client:
        try:
            return (await client.get(f"{url}/health")).is_success
        except httpx2.TransportError:
            return False


async def test_the_server_is_on_loopback_needs_its_key_and_ends_with_its_block(tiny):
    async with serving(str(tiny), ignore) as server, httpx2.AsyncClient() as client:
        assert server.url.startswith("http://127.0.0.1:")
        assert (await client.post(f"{server.url}/completion", json={})).status_code == 401
    assert not await is_listening(server.url)


async def test_the_server_ends_when_its_parent_is_killed(tiny):
    script = f"""
import asyncio
from surefoot.models.local.process import serving
async def main():
    async with serving({str(tiny)!r}, lambda signal: None) as server:
        print(server.url, flush=True)
        await asyncio.Event().wait()
asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=PIPE)
    url = (await parent.stdout.readline()).decode().strip()
    was_listening = await is_listening(url)
    parent.kill()
    await parent.wait()

    assert was_listening
    async with asyncio.timeout(60):
        while await is_listening(url):
            await asyncio.sleep(0.05)


async def test_a_server_that_has_gone_is_a_model_error(tiny, monkeypatch):
    async with AsyncExitStack() as running:
        server = await running.enter_async_context(serving(str(tiny), ignore))
        monkeypatch.setattr(local, "serving", lambda *_: nullcontext(server))
        model = await open_local(str(tiny), ignore)
    with pytest.raises(ModelError, match="has stopped"):
        await model.reply(Request("", [Prompt("Hi")]), ignore)
    await model.close()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"<html>", "damaged or is not a GGUF"),
        (lambda whole: whole[:-9000], "damaged or is not a GGUF"),
        (lambda whole: whole.replace(b"llama", b"yakka"), "architecture 'yakka'"),
    ],
)
async def test_a_file_that_cannot_be_loaded_is_explained(tiny, tmp_path, spoil, message):
    (tmp_path / "m.gguf").write_bytes(spoil(tiny.read_bytes()))
    with pytest.raises(BadInput, match=message):
        await open_local(str(tmp_path / "m.gguf"), ignore)


async def test_a_missing_file_is_named():
    with pytest.raises(BadInput, match=f"no file at {Path.home()}/m.gguf"):
        await open_local("~/m.gguf", ignore)
