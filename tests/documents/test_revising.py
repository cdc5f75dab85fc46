"""A later message changes part of a document, and nothing else is lost."""

import re
import subprocess
import sys

import docx
import pptx
import pytest
from documents.scripts import text_of
from support import outcomes

from surefoot import Harness
from surefoot.attachments.source import read_source
from surefoot.testing import Prompt, Reply, ScriptedModel, call

SECTIONS = {
    "Harbour": "The ferry ran every morning, and was full on market days.",
    "Orchard": "Frost took some apricots, and the pickers came late in the season.",
    "Library": "Riverside lends more novels than Hilltop, which prefers atlases.",
    "Outlook": "Another boat is planned, and a heated greenhouse.",
}
CHART = "::: chart bar\n| Branch | Loans |\n|-|-|\n| Riverside | 918 |\n| Hilltop | 407 |\n:::"
EVERY_FORMAT = ["a.docx", "a.pptx", "a.xlsx", "a.pdf", "a.html", "a.md"]


def whole(**changed):
    kept = ((heading, text) for heading, text in (SECTIONS | changed).items() if text)
    return "# The island\n\n" + "\n\n".join(f"## {heading}\n\n{text}" for heading, text in kept)


def write(path, markdown):
    return call("write_document", path=path, markdown=markdown)


def edit(path, markdown, **where):
    return call("edit_document", path=path, markdown=markdown, **where)


async def read(file):
    return " ".join((await read_source(file.name, file.read_bytes())).text.split())


def titles(file):
    return [slide.shapes.title.text for slide in pptx.Presentation(file).slides]


def retype(file, old, new):
    """As a user would, in Word or PowerPoint."""
    if file.suffix == ".md":
        file.write_text(file.read_text().replace(old, new))
        return
    opened = docx.Document(file) if file.suffix == ".docx" else pptx.Presentation(file)
    roots = [opened] if file.suffix == ".docx" else opened.slides
    [text] = [t for x in roots for t in x.element.iter("{*}t") if old in (t.text or "")]
    text.text = text.text.replace(old, new)
    opened.save(file)


@pytest.fixture
async def chat(start):
    """Each call is a message, to which the model makes these calls and then says "Done."."""
    steps, conversation = [], []
    harness, model = await start(lambda request: steps.pop(0) if steps else "Done.")

    async def say(*calls, text="Change it.", **options):
        steps[:] = calls
        result = await harness.run(text, conversation=next(iter(conversation), None), **options)
        assert result.status == "completed", result.reason
        conversation.append(result.conversation)
        say.told = [outcome.text for outcome in outcomes(model.requests[-1])][-1]
        return result

    return say


@pytest.mark.parametrize("name", EVERY_FORMAT)
async def test_one_revised_section_replaces_only_itself_and_the_old_file_is_kept(
    chat, workspace, name
):
    await chat(write(name, whole()))
    first = (workspace / name).read_bytes()
    result = await chat(write(name, "## Orchard\n\nA frosty year."))

    text, earlier = await read(workspace / name), name.replace(".", ".v1.")
    assert "A frosty year." in text and "pickers" not in text
    assert all(SECTIONS[x] in text for x in ("Harbour", "Library", "Outlook"))
    assert [(x.path, x.versions) for x in result.artifacts] == [(name, [earlier])]
    assert (workspace / earlier).read_bytes() == first
    assert "Orchard" in result.answer and earlier in result.answer


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.md"])
async def test_a_hand_edit_outlives_a_model_that_sends_its_whole_old_text_twice(
    chat, workspace, name
):
    await chat(write(name, whole()))
    retype(file := workspace / name, "every morning", "twice daily")
    await chat(write(name, whole(Orchard="Frost.")))
    result = await chat(write(name, whole(Orchard="Frost.", Harbour="Ferries.", Outlook="Boats.")))

    text = await read(file)
    assert "twice daily" in text and "Frost." in text and "Boats." in text
    assert "has edited “Harbour” by hand" in chat.told
    [artifact] = result.artifacts
    versions = [await read(workspace / path) for path in artifact.versions]
    assert ["twice daily" in x for x in versions] == [False, True, True]


async def test_a_slide_is_named_by_its_number(chat, workspace):
    await chat(write("a.pptx", whole()))
    retype(workspace / "a.pptx", "every morning", "twice daily")
    result = await chat(edit("a.pptx", "- Frost", section="3"), text="Shorten slide 3")

    text = await read(workspace / "a.pptx")
    assert "twice daily" in text and "pickers" not in text
    assert titles(workspace / "a.pptx") == ["The island", *SECTIONS]
    assert "Changed slide 3 “Orchard”." in result.answer


async def test_slides_are_added_and_removed_and_one_message_makes_one_version(chat, workspace):
    await chat(write("a.pptx", whole()))
    result = await chat(
        edit("a.pptx", "## Bakery\n\n- Bread", after="Harbour"),
        edit("a.pptx", "", section="Library"),
    )

    assert titles(workspace / "a.pptx")[1:] == ["Harbour", "Bakery", "Orchard", "Outlook"]
    assert "Added slide 3 “Bakery”. Removed slide 4 “Library”." in result.answer
    assert result.artifacts[0].versions == ["a.v1.pptx"]


async def test_a_slide_that_the_user_deleted_does_not_come_back(chat, workspace):
    await chat(write("a.pptx", whole()))
    deck = pptx.Presentation(workspace / "a.pptx")
    deck.part.drop_rel((entry := deck.slides._sldIdLst[1]).rId)
    entry.getparent().remove(entry)
    deck.save(workspace / "a.pptx")
    await chat(write("a.pptx", whole(Outlook="Boats.")))

    assert titles(workspace / "a.pptx")[1:] == ["Orchard", "Library", "Outlook"]


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.html"])
async def test_a_whole_document_may_drop_add_and_move_sections(chat, workspace, name):
    await chat(write(name, whole()))
    order = {x: SECTIONS[x] for x in ("Outlook", "Harbour", "Library")} | {"Bakery": "Bread."}
    result = await chat(
        write(name, "# The island\n" + "".join(f"## {x}\n{y}\n" for x, y in order.items()))
    )

    text = await read(workspace / name)
    assert text.index("Outlook") < text.index("Harbour") < text.index("Bakery")
    assert "Orchard" not in text and text.count("Outlook") == 1
    assert re.search("Added .*Bakery.*Moved .*Removed .*Orchard", result.answer)


@pytest.mark.parametrize(
    "markdown",
    [
        "# The island\n## Risks\nStorms.\n## Steps\nHire.",
        "## Harbour\nStorms.\n## Risks\nHire.\n## Steps\nWait.",
        whole(Harbour="Storms.", Orchard="(unchanged)", Library="...", Outlook="（内容不变）"),
        whole(Harbour="Storms.", Outlook="") + "\n\n[... the rest is unchanged ...]",
        "Sure! Here it is:\n\n[slide 1]\n" + whole(Harbour="Storms."),
    ],
)
async def test_what_a_model_leaves_out_or_says_around_its_text_costs_nothing(
    chat, workspace, markdown
):
    await chat(write("a.pptx", whole()))
    await chat(write("a.pptx", markdown))

    text = await read(workspace / "a.pptx")
    assert all(SECTIONS[x] in text for x in ("Orchard", "Library", "Outlook"))
    assert "Storms." in text and text.count("The island") == 1
    assert "unchanged" not in text and "Sure" not in text


@pytest.mark.parametrize(
    ("text", "where"), [("Cut it to two slides.", {}), ("Start again.", {"section": "all"})]
)
async def test_all_of_a_document_is_replaced_where_that_is_plainly_meant(
    chat, workspace, text, where
):
    await chat(write("a.pptx", whole()))
    await chat(edit("a.pptx", "# The island\n## In short\nA good year.", **where), text=text)
    assert titles(workspace / "a.pptx") == ["The island", "In short"]


async def test_the_calls_of_one_reply_count_the_slides_alike(chat, workspace):
    await chat(write("a.pptx", whole()))
    await chat((edit("a.pptx", "", section="2"), edit("a.pptx", "", section="4")))
    assert titles(workspace / "a.pptx")[1:] == ["Orchard", "Outlook"]


async def test_slides_stay_in_the_order_that_the_user_gave_them(chat, workspace):
    await chat(write("a.pptx", whole()))
    deck = pptx.Presentation(workspace / "a.pptx")
    deck.slides._sldIdLst.insert(1, deck.slides._sldIdLst[-1])
    deck.save(workspace / "a.pptx")
    await chat(write("a.pptx", whole(Orchard="Frost.")))

    assert titles(workspace / "a.pptx")[1:] == ["Outlook", "Harbour", "Orchard", "Library"]


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.md"])
async def test_a_phrase_is_no_part_of_a_longer_figure_and_can_be_undone(chat, workspace, name):
    first = whole(Harbour="Pay in 30 days, not 130 days or 1.30 days.")
    await chat(write(name, first))
    await chat(edit(name, "45 days", phrase="30 days"))
    assert "in 45 days, not 130 days or 1.30 days" in await read(workspace / name)

    await chat(write(name, first))
    assert "in 30 days" in await read(workspace / name)


async def test_a_subsection_is_found_under_its_section(chat, workspace):
    both = (f"## {x}\n{x} intro.\n### Risks\n{x} risk.\n" for x in ("North", "South"))
    await chat(write("a.md", "# T\n" + "".join(both)))
    await chat(write("a.md", "## South\n### Risks\nDrought."))
    await chat(edit("a.md", "### Risks\nIce.", section="North"))

    north, south = (
        "## North North intro. ### Risks Ice.",
        "## South South intro. ### Risks Drought.",
    )
    assert await read(workspace / "a.md") == f"# T {north} {south}"


async def test_a_users_markdown_in_another_encoding_keeps_its_letters(chat, workspace):
    (workspace / "a.md").write_text(
        f"## 付款\n\n{'请在三十天之内付清全部款项。' * 5}\n\n## 交货\n\n一周", "gbk"
    )
    await chat(edit("a.md", "两周", section="交货"))
    assert "三十天之内" in (text := (workspace / "a-revised.md").read_text()) and "两周" in text


async def test_a_retitled_section_is_known_by_its_words(chat, workspace):
    await chat(write("a.pptx", whole()))
    await chat(write("a.pptx", "## A cold spring\n\nFrost took apricots. The pickers came late."))

    assert titles(workspace / "a.pptx")[1:] == ["Harbour", "A cold spring", "Library", "Outlook"]


async def test_text_with_no_place_changes_nothing(chat, workspace):
    await chat(write("a.docx", whole()))
    result = await chat(write("a.docx", "Something else entirely."))

    assert "Start it with the heading of its section" in chat.told
    assert result.artifacts[0].versions == []


@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
async def test_a_retyped_section_keeps_its_chart(chat, workspace, name):
    await chat(write(name, whole(Library=f"Riverside leads.\n\n{CHART}")))
    await chat(edit(name, "Riverside is ahead.", section="Library"))

    text = await read(workspace / name)
    assert "is ahead" in text and "918" in text


async def test_a_translation_keeps_each_slides_chart(chat, workspace):
    await chat(write("a.pptx", whole(Library=f"Riverside leads.\n\n{CHART}")))
    await chat(
        write("a.pptx", "# 海岛\n## 港口\n渡轮\n## 果园\n霜冻\n## 图书馆\n领先\n## 展望\n新船")
    )

    assert titles(workspace / "a.pptx") == ["海岛", "港口", "果园", "图书馆", "展望"]
    assert "918" in await read(workspace / "a.pptx")


async def test_drafts_within_one_message_are_no_versions(chat, workspace):
    result = await chat(
        write("a.pptx", whole()),
        write("a.pptx", "## Outlook\n\nBoats."),
        edit("a.pptx", "Frost.", section="3"),
    )

    text = await read(workspace / "a.pptx")
    assert "Boats." in text and "Frost." in text and SECTIONS["Harbour"] in text
    assert (result.artifacts[0].versions, result.answer) == ([], "Done.")


async def test_a_copy_that_is_edited_and_attached_again_is_the_current_file(
    chat, workspace, tmp_path
):
    await chat(write("a.docx", whole()))
    (download := tmp_path / "a.docx").write_bytes((workspace / "a.docx").read_bytes())
    retype(download, "every morning", "twice daily")
    await chat(edit("a.docx", "Boats.", section="Outlook"), attachments=[download], agent="general")
    await chat(edit("a.docx", "Frost.", section="Orchard"))

    text = text_of(workspace / "a.docx")
    assert "twice daily" in text and "Boats." in text and "Frost." in text


async def test_a_hand_edited_workbook_is_left_alone_and_the_user_is_told(chat, workspace):
    await chat(write("a.xlsx", whole()))
    with (workspace / "a.xlsx").open("ab") as file:
        file.write(b"\0")
    edited = (workspace / "a.xlsx").read_bytes()
    result = await chat(edit("a.xlsx", "Gone.", section="Outlook"))
    await chat(edit("a.xlsx", "Gone.", section="Orchard"))

    assert (workspace / "a.xlsx").read_bytes() == edited
    assert (await read(workspace / "a-2.xlsx")).count("Gone.") == 2
    assert result.warnings == ["a.xlsx was edited by hand, and those edits are not in a-2.xlsx."]


@pytest.fixture
def contract(workspace):
    file = docx.Document()
    for heading, text in {"Payment": "Pay within ", "Delivery": "Deliver within "}.items():
        file.add_heading(heading)
        file.add_paragraph(text).add_run(
            "30 days" if heading == "Payment" else "a week"
        ).bold = True
    file.save(workspace / "contract.docx")
    return workspace / "contract.docx"


@pytest.mark.parametrize(
    "change",
    [
        edit("contract.docx", "45 days", phrase="30 days"),
        edit("attachments/contract.docx", "Pay within 45 days", section="Payment"),
        write("contract.docx", "# Payment\n\nPay within 45 days"),
    ],
)
async def test_a_users_own_file_is_edited_into_a_copy_with_tracked_changes(
    chat, workspace, contract, change
):
    original = contract.read_bytes()
    result = await chat(change, text="Make it 45 days.", attachments=[contract], agent="general")

    body = docx.Document(workspace / "contract-revised.docx").element
    assert "30" in "".join(body.xpath("//w:del//w:delText/text()"))
    assert "45" in "".join(body.xpath("//w:ins/w:r[w:rPr/w:b]/w:t/text()"))
    assert contract.read_bytes() == original
    assert "contract-revised.docx is a revised copy of contract.docx" in result.answer
    assert result.warnings == []


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.pdf"])
async def test_a_revisions_invented_figure_is_marked_and_the_users_own_is_not(
    chat, workspace, notes, name
):
    await chat(write(name, whole()), attachments=notes[:1], agent="general")
    if name != "a.pdf":
        retype(workspace / name, "every morning", "77 times")
    result = await chat(
        edit(name, "We picked 555 crates.", section="Orchard"),
        edit(name, "64 boats are", phrase="Another boat is"),
    )

    text = await read(workspace / name)
    assert "555 [unverified] crates" in text and "64 [unverified] boats" in text
    assert "77 [unverified]" not in text and len(result.warnings) == 2


@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
@pytest.mark.parametrize(
    ("changes", "marked"),
    [
        ([("million passengers", "phrase", "passengers")], r"4,200 million ?\[unverified"),
        (
            [("Lent 888 maps.", "section", "Library"), ("888 charts", "phrase", "888 maps")],
            r"888 \[unverified\] charts",
        ),
        ([("The ferry lost 50 boats.", "section", "Outlook")], r"50 \[unverified"),
    ],
)
async def test_no_way_of_editing_leaves_an_invented_figure_unmarked(
    chat, workspace, notes, name, changes, marked
):
    first = whole(Harbour="The ferry carried 4,200 passengers in March.")
    await chat(
        write(name, first), text="For our 50 trustees.", attachments=notes[:1], agent="general"
    )
    await chat(*(edit(name, new, **{how: old}) for new, how, old in changes))
    assert re.search(marked, await read(workspace / name))


async def test_a_marked_figure_does_not_become_a_source_by_a_hand_edit_beside_it(
    chat, workspace, notes
):
    first = write("a.docx", whole(Orchard="We picked 555 crates this year."))
    await chat(first, attachments=notes[:1], agent="general")
    retype(workspace / "a.docx", "this year", "this summer")
    await chat(edit("a.docx", "We picked 555 crates, a record.", section="Outlook"))

    assert text_of(workspace / "a.docx").count("555 [unverified]") == 2


async def test_a_delegated_writer_revises_the_same_file(start, workspace):
    def script(request):
        last = request.messages[-1]
        if not isinstance(last, Prompt) or "finished" in last.text:
            return "Done."
        if "Today is" in last.text and not any(isinstance(x, Reply) for x in request.messages):
            return edit("a.docx", "Frost.", section="Orchard")
        if last.text == "Write.":
            return write("a.docx", whole())
        return call("delegate_task", profile="writer", task="Shorten the orchard.")

    harness, _ = await start(script)
    first = await harness.run("Write.")
    result = await harness.run("Shorten.", conversation=first.conversation)

    assert [(x.path, x.versions) for x in result.artifacts] == [("a.docx", ["a.v1.docx"])]
    assert "Changed “Orchard”" in result.answer


DYING = """
import asyncio, os, pathlib, sys
from surefoot import Harness
from surefoot.testing import ScriptedModel, call

home, workspace, conversation, when = sys.argv[1:]
put_in_place = pathlib.Path.replace

def replace(draft, file):
    if when == "after" or file.name != "a.md":
        put_in_place(draft, file)
    if file.name == "a.md":
        os.kill(os.getpid(), 9)

async def main():
    insert = call("edit_document", path="a.md", markdown="## Bakery", after="Harbour")
    async with Harness(home=home, model=ScriptedModel([insert])) as harness:
        await harness.run("Add the bakery.", conversation=conversation)

pathlib.Path.replace = replace
asyncio.run(main())
"""


@pytest.mark.parametrize("when", ["before", "after"])
async def test_an_edit_is_made_once_though_its_process_is_killed(tmp_path, workspace, when):
    home = tmp_path / "killed"
    async with Harness(home=home, model=ScriptedModel([write("a.md", whole()), "Done."])) as first:
        id = (await first.run("Write.", workspace=workspace)).conversation
    killed = subprocess.run([sys.executable, "-c", DYING, home, workspace, id, when])
    async with Harness(home=home, model=ScriptedModel(["Done."])) as last:
        result = await last.resume(id)

    assert (killed.returncode, result.status) == (-9, "completed")
    assert (workspace / "a.md").read_text().count("Bakery") == 1
    assert result.artifacts[0].versions == ["a.v1.md"]


async def test_an_edit_by_hand_between_a_kill_and_the_resume_is_kept(tmp_path, workspace):
    home = tmp_path / "killed"
    async with Harness(home=home, model=ScriptedModel([write("a.md", whole()), "Done."])) as first:
        id = (await first.run("Write.", workspace=workspace)).conversation
    subprocess.run([sys.executable, "-c", DYING, home, workspace, id, "after"])
    retype(workspace / "a.md", "ferry", "hovercraft")
    async with Harness(home=home, model=ScriptedModel(["Done."])) as last:
        result = await last.resume(id)

    assert (workspace / "a.md").read_text().count("Bakery") == 1
    assert "hovercraft" in (workspace / result.artifacts[0].versions[-1]).read_text()
