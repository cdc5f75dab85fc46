import os

import pytest
from support import outcomes

from surefoot.testing import call


@pytest.fixture
def use(start):
    async def use(*calls, window=200_000, **options):
        harness, model = await start([*calls, "Ok."], window=window)
        await harness.run("Go", **options)
        return outcomes(model.requests[-1])

    return use


async def test_no_file_tool_leaves_the_workspace(use, workspace):
    (secret := workspace.parent / "secret.txt").write_text("hidden")
    (workspace / "link.txt").symlink_to(secret)
    (workspace / "door").symlink_to(workspace.parent)
    (workspace / "dangling.md").symlink_to(workspace.parent / "new.md")
    calls = [
        each
        for path in (
            "../secret.txt",
            str(secret),
            "link.txt",
            "door/secret.txt",
            "dangling.md",
            "~/x.md",
        )
        for each in (
            call("fs_read_file", path=path),
            call("fs_list_dir", path=path),
            call("fs_search", pattern=".", path=path),
            call("fs_write_file", path=path, content="x"),
            call("fs_edit_file", path=path, old="hidden", new="x"),
            call("write_document", path=path, markdown="x"),
        )
    ]
    *refused, search = await use([*calls, call("fs_search", pattern="hidden")])
    assert all("outside the workspace" in outcome.text for outcome in refused)
    assert search.text == "[No match.]"
    assert secret.read_text() == "hidden"
    assert not (workspace.parent / "new.md").exists()


async def test_files_are_written_edited_listed_searched_and_read(use, workspace):
    *_, listing, found, read = await use(
        call("fs_write_file", path="a/龙 #1.txt", content="one\ntwo\nthree\n"),
        call("fs_edit_file", path="a/龙 #1.txt", old="two", new="2"),
        call("fs_list_dir", path="a"),
        call("fs_search", pattern=r"^\d"),
        call("fs_read_file", path="a/龙 #1.txt", offset=1, limit=1),
    )
    assert (listing.text, found.text) == ("龙 #1.txt", "a/龙 #1.txt:2: 2")
    assert read.text == "2\n\n[Go on with offset=2 of 3.]"


async def test_an_edit_keeps_line_endings_and_the_mode(use, workspace):
    (script := workspace / "run.sh").write_bytes(b"a\r\nb\r\nb\r\n")
    script.chmod(0o755)
    twice, once = await use(
        call("fs_edit_file", path="run.sh", old="b", new="c"),
        call("fs_edit_file", path="run.sh", old="a\nb", new="x\ny"),
    )
    assert "2 times" in twice.text
    assert not once.error
    assert (script.read_bytes(), os.access(script, os.X_OK)) == (b"x\r\ny\r\nb\r\n", True)


async def test_a_long_file_comes_in_pages_of_whole_lines(use, workspace):
    (workspace / "long.txt").write_text("".join(f"line {n} of many\n" for n in range(2000)))
    [page] = await use(call("fs_read_file", path="long.txt"), window=8000)
    *lines, _, pointer = page.text.splitlines()
    assert lines[-1] == f"line {len(lines) - 1} of many"
    assert pointer == f"[Go on with offset={len(lines)} of 2000.]"


async def test_documents_and_other_encodings_are_read_as_text(use, workspace):
    (workspace / "旧.txt").write_text(
        "这份文件是用旧的编码保存的，内容是会议记录。", encoding="gbk"
    )
    _, document, old = await use(
        call("write_document", path="note.docx", markdown="# Title\n\nBody text."),
        call("fs_read_file", path="note.docx"),
        call("fs_read_file", path="旧.txt"),
    )
    assert "Body text." in document.text
    assert "会议记录" in old.text


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (call("fs_read_file", path="pipe"), "There is no file"),
        (call("fs_read_file", path="a\0b"), "not a usable path"),
        (call("fs_write_file", path=".", content="x"), "is a folder"),
        (call("fs_write_file", path="pipe/x.txt", content="x"), "Could not write"),
        (call("fs_write_file", path="fake.docx", content="x"), "Use write_document"),
        (call("fs_search", pattern="("), "not a valid regular expression"),
    ],
)
async def test_a_mistake_gets_a_reason_and_leaves_nothing_behind(use, workspace, step, said):
    os.mkfifo(workspace / "pipe")
    [outcome] = await use(step)
    assert outcome.error
    assert said in outcome.text
    assert os.listdir(workspace) == ["pipe"]  # noqa: PTH208
