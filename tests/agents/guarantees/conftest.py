import json

import pytest


@pytest.fixture
def declare(home):
    def declare(*guarantees, tools="fs_write_file, write_document, fs_list_dir, shell"):
        (home / "agents").mkdir(exist_ok=True)
        lines = "".join(f"  - {json.dumps(each)}\n" for each in guarantees)
        text = f"---\ntools: {tools}\nguarantees:\n{lines}---\nWork."
        (home / "agents" / "clerk.md").write_text(text)

    return declare


@pytest.fixture
def run(start):
    async def run(script, **options):
        harness, model = await start(script)
        result = await harness.run("Go", agent="clerk", **options)
        return result, await harness.log(result.conversation), model

    return run
