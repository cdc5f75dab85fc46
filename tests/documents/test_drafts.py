import pytest
from support import cast

from surefoot.testing import call

ORDERS = "order,amount,status\nA-11,100,Paid\nA-12,250,Refunded\nA-13,70,Paid\nTotal,420,"
ASSUMED = "orders.csv: Totals include 1 row whose status is Refunded."


@pytest.fixture
def saved(start, tmp_path, workspace):
    """What becomes of a file that an agent saves with the plain file tool."""

    async def saved(agent, path, content):
        (file := tmp_path / "orders.csv").write_text(ORDERS)
        save = call("fs_write_file", path=path, content=content)
        harness, _ = await start(cast(**{agent: [save, "Done."]}))
        result = await harness.run("Write it up.", agent=agent, attachments=[file])
        assert result.status == "completed", result.reason
        return (workspace / path).read_text()

    return saved


async def test_a_page_states_its_assumptions_once_and_inside_its_body(saved):
    page = await saved("writer", "r.html", "<html><body><p>All is well.</p></body></html>")
    assert page.count(f"<h2>Assumptions about the data</h2>\n<ul>\n<li>{ASSUMED}</li>") == 1
    assert page.endswith("</ul>\n</body></html>")


@pytest.mark.parametrize(
    ("agent", "path", "content"),
    [("general", "r.txt", "Rye revenue: 9,999"), ("writer", "r.csv", "item,revenue\nRye,9999")],
)
async def test_notes_with_no_sentence_and_a_writers_table_are_checked(saved, agent, path, content):
    assert "999 [unverified]" in await saved(agent, path, content)


async def test_settings_are_left_alone(saved):
    settings = "# for the test rig\nworkers = 12\nnumpy>=1.26\n"
    assert await saved("general", "rig.txt", settings) == settings
