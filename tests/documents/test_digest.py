import pytest
from documents.scripts import QUESTION, chain
from support import asked, heard

from surefoot import SurefootError
from surefoot.documents.digest import _opening


@pytest.mark.parametrize(
    "digest",
    [
        "## library.csv\n- Riverside made 918 loans, Hilltop 407.",
        "I have reviewed ferry.txt and orchard.md.\nlibrary.csv: Riverside made 918 loans.",
    ],
)
async def test_a_skipped_file_is_asked_about_alone(start, notes, digest):
    def alone(request):
        return "- " + heard(request).splitlines()[1]

    harness, model = await start(chain(material=digest, alone=alone))
    result = await harness.run(attachments=notes)
    ferry, orchard = map(heard, asked(model, "alone"))
    assert "passengers" in ferry
    assert "apricots" not in ferry
    assert "apricots" in orchard
    assert all(fact in result.answer for fact in ("4,200 passengers", "31 crates", "918 loans"))


async def test_a_file_that_the_model_will_not_describe_is_quoted(start, notes):
    harness, _ = await start(chain(material=QUESTION, alone=QUESTION))
    assert "> The orchard yielded 31 crates" in (await harness.run(attachments=notes)).answer


async def test_an_unreadable_file_is_named_and_the_others_go_through(start, notes, tmp_path):
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    harness, _ = await start(chain())
    result = await harness.run(attachments=[broken, *notes])
    assert "broken.pdf is damaged" in result.answer
    assert "apricots" in result.answer
    with pytest.raises(SurefootError, match=r"No attachment could be read\. broken\.pdf"):
        await harness.run(attachments=[broken])


@pytest.mark.parametrize("figure", ["1,234,567", "$3.25 million", "120万元", "98 452"])
def test_a_quoted_opening_ends_in_no_part_of_a_figure(figure):
    for length in range(440, 490):
        start = ("It rose " * 70)[:length]
        rest = _opening(f"{start} {figure} {'and fell ' * 40}")[length:].strip()
        assert not rest or rest.startswith(figure)
