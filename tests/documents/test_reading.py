import asyncio
import os
import re
import signal
import threading

import pytest
from documents.contract import (
    CAP,
    OVERRIDE,
    attentive,
    contract,
    pages_in,
    repeats_figures,
    writes_figures,
)
from documents.scripts import QUESTION, chain
from forked import Forked
from support import agent_of, agents, asked, heard, of_type, outcomes, until, wait_for

from surefoot import Harness
from surefoot.documents import reading
from surefoot.testing import Fault, LoopbackProvider, Reply, ScriptedModel, call

EVERY_PAGE = list(range(1, 101))
MARKDOWN = "a report in Markdown"
TWO_CAPS = (
    "The sources give two values for one thing: $1,000,000 (contract.txt, page 12) "
    f"and $7,500,000 (contract.txt, page 93: “{OVERRIDE.removeprefix('93.4 ')}”)."
)


async def digest_of(harness, result):
    return of_type(await harness.log(result.runs[1].id), "ended")[0]["answer"]


@pytest.mark.parametrize("window", [8192, 200_000])
async def test_every_page_is_read_once_and_the_overriding_clause_reaches_the_document(
    start, tmp_path, workspace, window
):
    harness, model = await start(attentive(), window=window)
    result = await harness.run(attachments=[contract(tmp_path)], choose=MARKDOWN)

    assert (result.status, result.warnings) == ("completed", [TWO_CAPS])
    assert pages_in(model.requests) == EVERY_PAGE
    for agent in ("material", "writer", "main"):
        shown = heard(asked(model, agent)[-1])
        assert CAP in shown and OVERRIDE in shown and "berth 100 is" in shown
    assert OVERRIDE in (workspace / "report.md").read_text()
    assert not of_type(await harness.log(result.conversation), "compacted")


@pytest.mark.parametrize(
    "note",
    ["Sorry, I cannot help.", "The supplier delivers goods to the customer's premises."],
)
async def test_the_harness_carries_the_overriding_clause_that_a_weak_model_drops(
    start, tmp_path, note
):
    digest = "contract.txt: the supplier's liability is capped at $1,000,000."
    harness, model = await start(attentive(alone=note, material=digest), window=8192)
    result = await harness.run(attachments=[contract(tmp_path)])
    added = f"## Passages that change others\n\n> {OVERRIDE} (page 93)"
    assert await digest_of(harness, result) == f"{digest}\n\n{added}"
    await harness.resume(choose=MARKDOWN)
    assert f"> {CAP} (page 12)\n> {OVERRIDE} (page 93)" in heard(asked(model, "writer")[0])


@pytest.mark.parametrize("note", ["", Reply("The supplier must inspect goods.", cut_off=True)])
async def test_a_part_speaks_for_itself_if_its_notes_are_empty_or_cut_off(start, tmp_path, note):
    harness, model = await start(attentive(alone=note), window=100_000)
    await harness.run(attachments=[contract(tmp_path)])
    shown = heard(asked(model, "material")[0])
    assert all(f"berth {page} is" in shown for page in EVERY_PAGE)


async def test_a_long_file_that_the_digest_skips_is_asked_about_with_its_end(start, tmp_path):
    harness, model = await start(attentive(material=QUESTION), window=32_000)
    result = await harness.run(attachments=[contract(tmp_path)])
    assert "Summarise this file" in heard(asked(model, "alone")[-1])
    assert "berth 100 is" in result.answer


async def test_later_writers_get_the_notes_and_nothing_is_read_again(start, tmp_path, notes):
    def main(request):
        if "Another" in heard(request) and not outcomes(request):
            return call("delegate_task", profile="writer", task="A second report.")
        return QUESTION

    harness, model = await start(attentive(main=main), window=32_000)
    file = contract(tmp_path, 20)
    id = (await harness.run(attachments=[file], choose=MARKDOWN)).conversation
    again = {"conversation": id, "choose": MARKDOWN}
    await harness.run("Another, please.", conversation=id)
    await harness.run(attachments=[file], **again)
    result = await harness.run(attachments=[file, notes[0]], **again)

    assert (agents(result).count("writer"), result.warnings) == (4, [])
    assert all("berth 20 is" in heard(request) for request in asked(model, "writer"))
    assert pages_in(model.requests) == EVERY_PAGE[:20]


async def test_a_writer_is_not_started_on_a_file_that_is_still_being_read(start, tmp_path):
    refused = asyncio.Event()

    def main(request):
        if not outcomes(request):
            return call("delegate_task", profile="writer", task="Write.")
        refused.set()
        return QUESTION

    async def alone(request):
        await refused.wait()
        return repeats_figures(request)

    harness, model = await start(attentive(main=main, alone=alone), window=32_000)
    result = await harness.run("Sum it up.", attachments=[contract(tmp_path, 20)])
    assert agents(result) == ["main", "material"]
    assert "still being read" in outcomes(asked(model, "main")[1])[0].text


@pytest.mark.parametrize(("window", "bound"), [(8192, 1), (32_000, 4)])
async def test_parts_are_read_a_few_at_a_time_and_singly_by_a_small_model(
    start, tmp_path, window, bound
):
    at_once = []

    async def alone(request):
        at_once.append(len(asked(model, "alone")) - len(answered))
        await asyncio.sleep(0.01)
        answered.append(request)
        return repeats_figures(request)

    answered = []
    harness, model = await start(attentive(alone=alone), window=window)
    await harness.run(attachments=[contract(tmp_path, 45)])
    assert max(at_once) == bound


async def test_four_times_the_pages_cost_about_four_times_the_tokens(start, tmp_path):
    """The model copies all that it is shown, so the notes must be condensed in several rounds."""
    spent = []
    for pages in (25, 100):
        harness, model = await start(attentive(alone=heard), window=12_000)
        result = await harness.run(attachments=[contract(tmp_path, pages)])
        assert any(heard(request).startswith("Notes on") for request in model.requests)
        assert f"–{pages}]" in heard(asked(model, "material")[0])
        spent.append(result.usage.input_tokens)
    assert 3 < spent[1] / spent[0] < 4.4


async def test_over_the_limit_the_middle_is_left_out_and_named(start, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_TOKENS", 40_000)
    harness, model = await start(attentive(), window=32_000)
    result = await harness.run(attachments=[contract(tmp_path)])
    missed = sorted(set(EVERY_PAGE) - set(pages_in(model.requests)))
    warning = (
        "contract.txt was read in part: it is too long, "
        f"so the reading left out pages {missed[0]}–{missed[-1]}."
    )
    assert missed[0] > 12 and missed[-1] < 93
    assert result.answer.endswith(f"## Not read\n> {warning}")
    assert (await harness.resume(choose=MARKDOWN)).warnings == [warning, TWO_CAPS]


async def test_a_spent_budget_stops_the_reading_with_a_warning(cli, start, tmp_path):
    cli("config", "set", "runtime.maxTotalTokens", 10_000)
    harness, model = await start(attentive(), window=8192)
    result = await harness.run(attachments=[contract(tmp_path)])
    read = pages_in(model.requests)
    rest = f"pages {read[-1] + 1}–100"
    assert result.warnings == [
        f"contract.txt was read in part: the run's budget was spent before {rest}.",
        TWO_CAPS,
    ]
    assert len(read) < 20 and result.warnings[0] in result.answer


async def test_a_part_that_fails_is_named_and_one_that_overflows_is_halved(start, tmp_path):
    answered = []

    def alone(request):
        pages = pages_in([request])
        if 1 in pages:
            return Fault(400, "Blocked by the content filter.")
        if 50 in pages and len(pages) > 3:
            return Fault(400, "This model's maximum context length is 32000 tokens.")
        answered.append(request)
        return repeats_figures(request)

    harness, model = await start(attentive(alone=alone), window=32_000)
    result = await harness.run(attachments=[contract(tmp_path)])
    last = pages_in(asked(model, "alone")[:1])[-1]
    assert pages_in(answered) == EVERY_PAGE[last:]
    assert result.warnings == [
        f"contract.txt was read in part: the model failed on pages 1–{last}.",
        TWO_CAPS,
    ]
    assert "berth 1 is" in result.answer


async def test_a_provider_that_is_down_is_not_asked_about_every_part(start, tmp_path):
    down = Fault(401, "No credit.")
    harness, model = await start(attentive(alone=down, material=down), window=8192)
    result = await harness.run(attachments=[contract(tmp_path)])
    assert (result.status, "No credit" in result.reason) == ("failed", True)
    assert len(asked(model, "alone")) <= 5


async def test_a_cancel_stops_the_parts_that_are_being_read(start, tmp_path):
    stopped = []

    async def alone(request):
        try:
            await asyncio.Event().wait()
        finally:
            stopped.append(request)

    harness, model = await start(attentive(alone=alone), window=32_000)
    id = await harness.send(attachments=[contract(tmp_path)])
    await until(lambda: len(asked(model, "alone")) == 4)
    await harness.cancel(id)
    await until(lambda: len(stopped) == 4)
    assert len(asked(model, "alone")) == 4


async def test_a_draining_worker_keeps_the_parts_in_hand_and_leaves_the_rest(
    home, workspace, tmp_path
):
    draining = asyncio.Event()

    async def alone(request):
        await draining.wait()
        return repeats_figures(request)

    model = ScriptedModel(attentive(alone=alone), 32_000)
    async with Harness(model=model) as harness:
        id = await harness.send(attachments=[contract(tmp_path)])
        await until(lambda: len(asked(model, "alone")) == 4)
        asyncio.get_running_loop().call_soon(draining.set)
        await harness._core.worker.drain()
    assert (len(asked(model, "alone")), asked(model, "material")) == (4, [])
    async with Harness(model=model) as harness:
        assert OVERRIDE in (await harness.resume(id)).answer
    assert pages_in(model.requests) == EVERY_PAGE


def test_after_a_kill_no_finished_part_is_read_again_and_none_is_skipped(
    cli, tmp_path, monkeypatch
):
    killed, script, answered = threading.Event(), attentive(), []

    def hangs_midway(request):
        if agent_of(request) == "alone" and pages_in([request])[0] > 25 and not killed.is_set():
            killed.wait(60)
            return "Too late."
        answered.append(request)
        return script(request)

    with LoopbackProvider(hangs_midway) as server:
        monkeypatch.setenv("SUREFOOT_MODEL", "openai/scripted")
        monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
        monkeypatch.setenv("SUREFOOT_API_KEY", "dummy")
        said = tmp_path / "stderr"
        first = Forked(["run", "-a", contract(tmp_path)], stdout=tmp_path / "stdout", stderr=said)
        try:
            wait_for(lambda: sum(pages_in([r])[0] > 25 for r in asked(server, "alone")) == 4)
            wait_for(lambda: "Reading contract.txt: part 4 of 12" in said.read_text())
        finally:
            os.kill(first.pid, signal.SIGKILL)
            first.wait(60)
            killed.set()
        result = cli("resume", "--choose", MARKDOWN, "-o", "json").json

    assert (result["status"], result["warnings"]) == ("completed", [TWO_CAPS])
    assert pages_in(answered) == EVERY_PAGE
    assert heard(asked(server, "material")[0]).count("File contract.txt") == 1


async def test_a_chinese_contract_is_read_whole_and_warned_of_in_chinese(
    start, tmp_path, monkeypatch
):
    cap, override = (
        "第12条 乙方的赔偿总额以100万元为限。",
        "尽管有第12条的约定，赔偿上限改为750万元。",
    )
    lines = [
        f"第{n}条 " + "乙方应当按照约定交付货物，并妥善保存验收记录。" * 20 for n in range(1, 101)
    ]
    lines[11], lines[92] = cap, f"第93条 数据丢失。{override}"
    (file := tmp_path / "合同.txt").write_text("\n".join(lines))
    script = chain(alone="乙方应当交付货物。", material="乙方应当交付货物，赔偿以100万元为限。")
    harness, model = await start(script, window=8192)
    result = await harness.run(attachments=[file])

    parts = "".join(map(heard, asked(model, "alone")))
    assert all(f"第{n}条 " in parts for n in range(1, 101))
    assert (await digest_of(harness, result)).endswith(
        f"## 修改其他内容的语句\n\n> {override} (第93行)"
    )
    assert cap in heard(asked(model, "material")[0])
    [two_caps] = result.warnings
    assert two_caps.startswith("材料对同一事项给出了两个数：100万元（合同.txt, line 12）和 750万元")

    monkeypatch.setattr(reading, "MAX_TOKENS_IF_SLOW", 10_000)
    [warning] = set((await harness.run(attachments=[file])).warnings) - {two_caps}
    assert re.fullmatch(r"合同.txt 只读了一部分：文件过长，略去了第\d+–\d+行。", warning)


async def test_a_digest_too_long_for_the_writers_task_keeps_its_end(start, one_note):
    digest = "Riverside made many loans.\n" * 400 + "Correction: Hilltop made 407 loans."
    harness, model = await start(chain(material=digest, writer=writes_figures), window=8192)
    await harness.run(attachments=one_note, choose=MARKDOWN)
    assert "Hilltop made 407 loans" in heard(asked(model, "writer")[0])
