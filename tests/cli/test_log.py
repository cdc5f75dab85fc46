import re

from rich.cells import cell_len
from support import cast

from surefoot.client.log_text import log_text
from surefoot.testing import Call, call


async def told(harness, id, width):
    return list(log_text(await harness.log(id), width))


async def test_a_log_names_children_tools_cards_and_rungs_and_fits_the_terminal(start):
    looks = [call("delegate_task", profile="explore", task="看" * 90) for _ in range(2)]
    harness, _ = await start(
        cast(
            main=[looks, call("confirm_choice", question="哪个？", options=["红", "蓝"]), "好了"],
            explore=[Call("fs_read_file", '{"path": "\\u62a5.md"}'), "一\n二\x1b[2J"],
        )
    )
    result = await harness.run("开始", choose=2, must_pass=["false"])
    lines = await told(harness, result.conversation, 90)
    text = "\n".join(lines)

    assert max(map(cell_len, lines)) <= 90 and "\x1b" not in text
    for row in (
        r"main +delegated to explore 2",
        r'\d    explore 1  called fs_read_file\(path="报.md"\)',
        r"explore 2  fs_read_file failed: ",
        r"asked the user: 哪个？\n +1. 红\n +2. 蓝",
        r"the user answered: 蓝",
        r"MustPass reminded the model",
        r"Model calls: \d+. Tokens: [\d,]+ in",
    ):
        assert re.search(row, text), (row, text)
    whole = "\n".join(await told(harness, result.runs[1].id, None))
    assert "看" * 90 in whole and re.search(r"said: 一\n +二", whole)


def test_a_tasks_log_tells_its_steps_and_the_task_cannot_be_forked(
    served, tmp_path, cli, monkeypatch
):
    steps = [{"id": "build", "command": "echo 构建; exit 4"}]
    served.settle(id := served.start_task(tmp_path, steps)["task"]["id"])
    monkeypatch.setenv("SUREFOOT_HOME", str(served.home))
    text = cli("log", id).stdout
    assert re.search(r"(?s)began cycle 1.*gave build to.*stdout: 构建.*exited with 4", text), text
    assert "Ran did" not in text
    assert "is a task" in served.api.post(f"/conversations/{id}/fork").json()["detail"]


def test_the_commands_fork_at_the_number_that_the_log_shows(served, model, cli, monkeypatch):
    monkeypatch.setenv("SUREFOOT_HOME", str(served.home))
    model([call("confirm_choice", question="Which?", options=["red", "blue"]), "Blue it is."])
    id = served.run("Paint")["conversation"]
    [at] = re.findall(r"(?m)^ *(\d+) .* asked the user", cli("log", id).stdout)
    made = cli("fork", id, "--at", at)
    assert f"surefoot resume {made.stdout.strip()}" in made.stderr
    assert cli("resume", made.stdout.strip(), "--choose", "2").stdout == "Blue it is.\n"
    assert served.settle(id)["status"] == "waiting"
