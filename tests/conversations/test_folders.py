import pytest
from support import cast

from surefoot import SurefootError
from surefoot.testing import call

ASKS = cast(main=[call("shell", command="touch approved"), "Done."])


@pytest.mark.parametrize(
    ("started_in", "works_in", "resumed_in", "is_found"),
    [
        ("a", "a", "b", False),
        ("a", "a", ".", False),
        (".", ".", "a", False),
        ("b", "a", "b", False),
        (".", ".", "repo/src", False),
        ("repo/src", "repo/src", "repo/docs", False),
        ("a", "a/out", "a", True),
        ("a", "a/out", "a/out", True),
        ("repo", "repo", "repo/src", False),
        ("repo/src", "repo/src", "repo", False),
    ],
)
async def test_resume_with_no_id_means_this_folder(
    start, workspace, monkeypatch, started_in, works_in, resumed_in, is_found
):
    for folder in ("a/out", "b", "repo/.git", "repo/src", "repo/docs"):
        (workspace / folder).mkdir(parents=True)
    harness, _ = await start(ASKS)
    monkeypatch.chdir(workspace / started_in)
    id = (await harness.run("Tidy up", workspace=workspace / works_in)).conversation
    monkeypatch.chdir(workspace / resumed_in)
    if is_found:
        assert (await harness.resume()).conversation == id
    else:
        with pytest.raises(SurefootError, match=f"{id}  in {workspace / works_in}: Tidy up"):
            await harness.resume(yes=True)
