"""Folders and zip files."""

import json
import os
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from support import heard

from surefoot.attachments.extract.reading import Unreadable, extract, read_file


def zipped(files):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


@pytest.fixture
def folder(tmp_path):
    files = {
        "2023/sales.csv": "region,amount\nNorth,410",
        "2024/sales.csv": "region,amount\nNorth,520",
        "broken.pdf": "%PDF-1.7 cut",
        ".env": "KEY=hunter2",
        ".git/config": "hunter2",
        ".DS_Store": "litter",
    }
    for name, text in files.items():
        (file := tmp_path / "reports" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (tmp_path / "secret.txt").write_text("hunter2")
    (tmp_path / "reports/link.txt").symlink_to(tmp_path / "secret.txt")
    os.mkfifo(tmp_path / "reports/pipe")
    return tmp_path / "reports"


async def test_a_folders_files_are_attached_by_their_paths_and_the_skipped_are_named(start, folder):
    harness, model = await start(lambda _: "Done.")
    result = await harness.run("Compare.", agent="general", attachments=[folder])

    told = heard(model.requests[0])
    assert "File reports/2023/sales.csv:\nregion | amount\nNorth | 410" in told
    assert "File reports/2024/sales.csv:\nregion | amount\nNorth | 520" in told
    assert "hunter2" not in told
    assert [warning.partition(",")[0] for warning in result.warnings] == [
        "reports/broken.pdf is damaged",
        "reports/link.txt is a link or a device",
        "reports/pipe is a link or a device",
        "reports/.env is hidden",
        "reports/.git is hidden",
    ]


def test_extract_and_verify_take_a_folder(cli, folder, tmp_path):
    text = cli("extract", folder).stdout
    assert "[file reports/2024/sales.csv]\nregion | amount\nNorth | 520" in text
    assert "[not read: reports/.env is hidden" in text

    (draft := tmp_path / "draft.md").write_text("North sold 520.")
    [figure] = json.loads(cli("verify", draft, "-a", folder, "-o", "json").stdout)["figures"]
    assert figure["source"] == "reports/2024/sales.csv, cell B2"


async def test_a_zip_inside_a_zip_is_unpacked_and_files_come_in_the_order_of_their_numbers():
    inner = zipped({"q1/p10.txt": "ten", "q1/p2.txt": "two", "__MACOSX/q1/._p2.txt": "x"})
    file = await read_file("all.zip", zipped({"q1.zip": inner, "../../up.txt": "up"}))
    assert [(each.name, each.text) for each in file.members] == [
        ("all/q1/p2.txt", "two"),
        ("all/q1/p10.txt", "ten"),
        ("all/up.txt", "up"),
    ]


async def test_names_from_chinese_windows_are_read():
    name = "第三季度销售报告.txt"
    stand_in = "x" * len(name.encode("gbk"))
    content = zipped({ZipInfo(stand_in): "好"}).replace(stand_in.encode(), name.encode("gbk"))
    assert await extract("材料.zip", content) == f"[file 材料/{name}]\n好"


async def test_a_file_that_unpacks_too_large_is_skipped_and_the_others_are_read():
    file = await read_file("a.zip", zipped({"bomb.txt": bytes(101 * 2**20), "ok.txt": "fine"}))
    assert [each.problem or each.text for each in file.members] == [
        "a/bomb.txt is too large (over 100 MB). Split it into smaller files.",
        "fine",
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({f"{n}.txt": "x" for n in range(501)}), "over 500 files"),
        (zipped({}), "is empty"),
        (zipped({"b.pdf": "x"}), "b.pdf is damaged"),
        (zipped({"a.txt": "x"})[:-30], "is damaged"),
    ],
    ids=["many", "empty", "none readable", "cut"],
)
async def test_an_archive_may_be_refused_whole(content, reason):
    with pytest.raises(Unreadable, match=reason):
        await extract("a.zip", content)


async def test_nested_archives_share_one_limit_on_their_files():
    many = zipped({f"{n}.txt": "" for n in range(300)})
    file = await read_file("a.zip", zipped({"one.zip": many, "two.zip": many}))
    assert len(file.members) < 500
    assert any("over 500 files" in each.problem for each in file.members)
