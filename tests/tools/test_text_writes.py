import asyncio
import os
from pathlib import Path

import pytest
from support import cast, held, outcomes, until

from surefoot import Agent, Harness, tool
from surefoot.testing import ScriptedModel, call
from surefoot.tools.replacement import Replacement

READ = call("fs_read_file", path="a.txt")


def write(content):
    return call("fs_write_file", path="a.txt", content=content)


def edit(old, new):
    return call("fs_edit_file", path="a.txt", old=old, new=new)


@tool
def meddle() -> str:
    Path("a.txt").write_text("one\ntheirs\n")
    return "Done."


EDITOR = Agent(
    name="editor", tools=["fs_read_file", "fs_search", "fs_write_file", "fs_edit_file", meddle]
)


@pytest.fixture
def file(workspace):
    (file := workspace / "a.txt").write_text("one\n")
    return file


@pytest.fixture
def use(start):
    async def use(*calls):
        harness, model = await start([*calls, "Ok."], EDITOR)
        await harness.run("Go")
        return outcomes(model.requests[-1])

    return use


@pytest.mark.parametrize(
    ("encoding", "line", "word"),
    [
        ("latin-1", "Le café coûte très cher", "café"),
        ("gbk", "这份文件是用旧的编码保存的", "编码"),
        ("big5", "這份檔案是用舊的編碼儲存的", "編碼"),
        ("shift_jis", "これは日本語の表示です", "表示"),
        ("cp1251", "Это файл настроек программы", "файл"),
        ("utf-16", "宽字符 wide", "字符"),
        ("utf-16-be", "no byte order mark, 宽", "宽"),
        ("utf-8-sig", "带标记的文件", "标记"),
    ],
)
async def test_a_file_in_any_encoding_is_found_read_and_kept_in_it(use, file, encoding, line, word):
    file.write_bytes((text := f"{line}  \r\n\r\n\r\nx = 1\r\n").encode(encoding))
    found, read, *_ = await use(
        call("fs_search", pattern=word),
        READ,
        write(f"{line}  \n\n\nx = 2\n"),
        edit("x = 2", f"x = 3\n{word}"),
    )
    assert (found.text, read.text) == (f"a.txt:1: {line}", text)
    assert file.read_bytes() == text.replace("1", f"3\r\n{word}").encode(encoding)


async def test_a_character_that_the_file_cannot_hold_is_refused(use, file):
    file.write_bytes(before := "Le café coûte très cher\n".encode("latin-1"))
    for refused in await use(edit("cher", "贵"), write("贵\n")):
        assert "cannot hold '贵'" in refused.text
    assert file.read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_a_file_keeps_its_owner_and_mode(use, file):
    os.chown(file, 1234, 5678)
    file.chmod(0o4750)
    await use(write("two\n"))
    kept = file.stat()
    assert (kept.st_uid, kept.st_gid, kept.st_mode & 0o7777) == (1234, 5678, 0o4750)
    assert file.read_text() == "two\n"


async def test_a_hard_link_stays_one_and_a_read_only_file_stays_as_it_is(use, file):
    (twin := file.with_name("twin.txt")).hardlink_to(file)
    await use(write("2\n"))
    file.chmod(0o444)
    [refused] = await use(write("3\n"))
    assert "read-only" in refused.text
    assert twin.read_text() == "2\n"


async def test_a_file_that_changed_since_it_was_read_must_be_read_again(use, file):
    _, _, *refused, _, edited, again = await use(
        READ,
        call("meddle"),
        write("ours\n"),
        edit("one", "1"),
        READ,
        edit("one", "1"),
        edit("1", "2"),
    )
    assert ["has changed since you last read" in x.text for x in refused] == [True, True]
    assert not (edited.error or again.error)
    assert file.read_text() == "2\ntheirs\n"


async def test_a_search_counts_as_a_first_read_but_not_as_another(use, file):
    search = call("fs_search", pattern="one")
    *_, refused = await use(search, call("meddle"), search, write("ours\n"))
    assert "has changed since you last read" in refused.text


async def test_what_was_read_is_remembered_by_a_later_process(home, file):
    async with Harness(model=ScriptedModel([READ, "Read."])) as harness:
        first = await harness.run("Read it")
    file.write_text("theirs\n")
    async with Harness(model=(model := ScriptedModel([write("ours\n"), "Ok."]))) as harness:
        await harness.run("Change it", conversation=first.conversation)
    assert outcomes(model.requests[-1])[-1].error
    assert file.read_text() == "theirs\n"


@pytest.mark.parametrize("is_applied", [False, True])
async def test_a_write_that_a_crash_cut_short_is_made_again(home, file, monkeypatch, is_applied):
    apply, stopped = Replacement.apply, asyncio.Event()

    def crash(replacement):
        if is_applied:
            apply(replacement)
        stopped.set()
        asyncio.current_task().cancel()
        raise asyncio.CancelledError

    model = ScriptedModel([READ, write("two\n"), "Ok."])
    with monkeypatch.context() as patch:
        patch.setattr(Replacement, "apply", crash)
        async with Harness(model=model) as harness:
            await harness.send("Go")
            await stopped.wait()
    async with Harness(model=model) as harness:
        await harness.resume()
    assert (outcomes(model.requests[-1])[-1].text, file.read_text()) == ("Wrote a.txt.", "two\n")


async def test_of_runs_that_read_one_version_only_one_writes(start, file):
    gate = asyncio.Event()

    def own(request):
        return held(gate, write(request.messages[0].text))(request)

    harness, model = await start(cast(alone=[READ, own, "Ok."]), EDITOR)
    runs = asyncio.gather(*(harness.run(name) for name in "abcd"))
    await until(lambda: len(model.requests) == 8)
    gate.set()
    await runs
    winners = [x.messages[0].text for x in model.requests[8:] if not outcomes(x)[-1].error]
    assert winners == [file.read_text()]
