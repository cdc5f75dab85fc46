"""What a model that can see is shown of the attachments and the workspace."""

from io import BytesIO

import pytest
from documents.scripts import chain
from PIL import ExifTags, Image, ImageDraw, ImageFont
from support import TODAYS_MODELS, asked, cast, heard, outcomes

from surefoot import Agent, Harness, tool
from surefoot.testing import LoopbackProvider, call


def photo(path, width=60, **options):
    Image.new("RGB", (width, 40), "orange").save(path, **options)
    return path


def sizes(request):
    keys = filter(None, (getattr(message, "image", None) for message in request.messages))
    return [Image.open(BytesIO(request.images[key])).size for key in keys]


@pytest.mark.parametrize("model", TODAYS_MODELS)
def test_a_photo_with_no_text_is_shown_upright_and_is_no_fault(cli, tmp_path, monkeypatch, model):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    with LoopbackProvider(lambda _: "A cat.") as server:
        monkeypatch.setenv("SUREFOOT_MODEL", model)
        monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
        monkeypatch.setenv("SUREFOOT_API_KEY", "dummy")
        cat = photo(tmp_path / "cat.jpg", exif=exif)
        result = cli("run", "What is in this photo?", "-a", cat, "-o", "json").json

    [request] = server.requests
    assert [Image.open(BytesIO(each)).size for each in request.images.values()] == [(40, 60)]
    assert (result["status"], result["warnings"]) == ("completed", [])


async def test_images_with_no_suffix_and_no_message_reach_an_agent_with_no_tools(start, tmp_path):
    kinds = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"]
    files = [photo(tmp_path / kind, 60 + at, format=kind) for at, kind in enumerate(kinds)]
    harness, model = await start(["Orange."], Agent(name="own", tools=[]))
    result = await harness.run(agent="own", attachments=files)

    assert sizes(model.requests[0]) == [(60 + at, 40) for at in range(len(kinds))]
    assert (result.answer, result.warnings) == ("Orange.", [])


async def test_a_photo_comes_before_a_scan_and_one_that_is_left_out_can_be_asked_for(
    start, tmp_path
):
    Image.new("RGB", (50, 50)).save(scan := tmp_path / "scan.pdf")
    files = [scan, photo(tmp_path / "a.png", 61), photo(tmp_path / "b.png", 62)]
    read = call("fs_read_file", path="attachments/b.png")
    harness, model = await start([read, "Orange."], window=7_900)
    result = await harness.run("What are these?", agent="general", attachments=files)

    assert sizes(model.requests[-1]) == [(61, 40), (62, 40)]
    assert 'fs_read_file("attachments/b.png")' in heard(model.requests[0])
    assert "were left out: b.png." in result.warnings[-1]


async def test_a_sub_agent_and_a_writer_see_the_photo_too(start, tmp_path):
    delegate = call("delegate_task", profile="general", task="Name the colour.")
    harness, model = await start(chain(main=[delegate, "Orange."], general="Orange."))
    await harness.run("What is it?", attachments=[photo(tmp_path / "cat.png")], format="docx")

    for agent in ("general", "writer"):
        assert sizes(first := asked(model, agent)[0]) == [(60, 40)]
        assert "unreadable" not in heard(first)
    assert not asked(model, "material")


async def test_a_screenshot_with_a_message_is_answered_and_brings_no_card(start, tmp_path):
    screen = Image.new("RGB", (400, 100), "white")
    ImageDraw.Draw(screen).text((20, 30), "Disk is full", "black", ImageFont.load_default(36))
    screen.save(file := tmp_path / "screen.png")
    harness, model = await start(cast(main="Free some space."))
    result = await harness.run("Fix this.", attachments=[file])

    assert (result.status, result.answer) == ("completed", "Free some space.")
    assert sizes(model.requests[0]) == [(400, 100)] and "Disk is full" in heard(model.requests[0])


async def test_reading_an_image_of_the_workspace_shows_it(start, workspace):
    photo(workspace / "plot.webp")
    (workspace / "cut.png").write_bytes(photo(workspace / "cut.png").read_bytes()[:60])
    (workspace / "gif.txt").write_text("GIF89a is a format.")
    reads = [call("fs_read_file", path=name) for name in ("plot.webp", "cut.png", "gif.txt")]
    harness, model = await start([reads, "Orange."])
    await harness.run("Look at the plot.")

    plot, cut, text = outcomes(model.requests[-1])
    assert sizes(model.requests[-1]) == [(60, 40)] and plot.image and not plot.error
    assert cut.error and cut.text.startswith("cut.png is damaged")
    assert text.text == "GIF89a is a format."


async def test_the_user_is_told_when_the_model_cannot_see_a_photo(home, workspace, tmp_path):
    with LoopbackProvider(["I cannot see it."]) as server:
        model = {"model": "deepseek/deepseek-v4-pro", "base_url": server.url}
        async with Harness(**model) as harness:
            result = await harness.run("What is this?", attachments=[photo(tmp_path / "cat.png")])
    [warning] = result.warnings
    assert warning.startswith("deepseek/deepseek-v4-pro could not be shown cat.png")


async def test_a_users_tool_may_return_a_picture(start, tmp_path):
    @tool
    def plot(whole: bool) -> bytes:
        return photo(tmp_path / "plot.jpg", 4000).read_bytes()[: None if whole else 30]

    steps = [[call("plot", whole=True), call("plot", whole=False)], "Seen."]
    harness, model = await start(steps, Agent(name="own", tools=[plot]))
    await harness.run("Plot it", agent="own")
    [(width, _)] = sizes(model.requests[-1])
    assert width == 1568
    assert [outcome.error for outcome in outcomes(model.requests[-1])] == [False, True]
