"""Runs through the real LiteLLM proxy to scripted providers. `make test-proxy` installs it."""

import json
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest
from support import of_type, wait_for

from surefoot import Agent, Guarantee, Harness, Unmet, tool
from surefoot.models.presets import PRESETS, Preset
from surefoot.testing import Fault, LoopbackProvider, Reply, call

PROGRAM = Path(__file__).parents[2] / ".tools" / "litellm" / "bin" / "litellm"
PORT, KEY = 4000, "sk-dummy-proxy-key"
UPSTREAMS = {
    "claude-sonnet-5-5": "anthropic/claude-sonnet-5-5",
    "smart": "anthropic/claude-sonnet-5-5",
    "gpt-6.1-sol": "openai/gpt-6.1-sol",
    "deepseek-flash": "deepseek/deepseek-flash",
}
MODELS = [
    *(f"openai/{name}" for name in UPSTREAMS),
    "anthropic/claude-sonnet-5-5",
    "responses/gpt-6.1-sol",
]


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """Gives the provider behind it, and the list of steps that this plays."""
    folder, steps = tmp_path_factory.mktemp("proxy"), []

    def is_up():
        with suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{PORT}/health/liveliness").status

    with LoopbackProvider(
        lambda request: steps.pop(0) if request.tools else "Summary."
    ) as upstream:
        models = []
        for name, model in UPSTREAMS.items():
            url = upstream.url.removesuffix("/v1") if "claude" in model else upstream.url
            params = {"model": model, "api_base": url, "api_key": "dummy"}
            models.append({"model_name": name, "litellm_params": params})
        config = {
            "model_list": models,
            "router_settings": {"num_retries": 0, "disable_cooldowns": True},
            "general_settings": {"master_key": KEY},
        }
        (folder / "config.yaml").write_text(json.dumps(config))
        options = f"--config config.yaml --host 127.0.0.1 --port {PORT} --telemetry False"
        environment = {"HOME": str(folder), "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
        with subprocess.Popen([PROGRAM, *options.split()], cwd=folder, env=environment) as process:
            try:
                wait_for(is_up, 120)
                yield upstream, steps
            finally:
                process.terminate()


@tool
def plot() -> bytes:
    from io import BytesIO

    from PIL import Image

    Image.new("RGB", (64, 64), "red").save(png := BytesIO(), "PNG")
    return png.getvalue()


@tool
def save() -> str:
    return "Saved."


class Saved(Guarantee):
    def check(self, run):
        return None if run.called("save") else Unmet("Nothing is saved.", tool="save")


@pytest.fixture(params=MODELS)
def play(request, proxy, home, workspace, monkeypatch):
    monkeypatch.setitem(PRESETS, "responses", Preset(route="responses"))
    upstream, steps = proxy

    async def play(*script, guarantees=()):
        steps[:] = script
        agent = Agent(name="own", tools=[plot, save], guarantees=guarantees)
        url = f"http://127.0.0.1:{PORT}/v1"
        async with Harness(
            agents=[agent], model=request.param, base_url=url, api_key=KEY
        ) as harness:
            result = await harness.run("Go", agent="own")
            return result, await harness.log(result.conversation), upstream.requests[-1]

    return play


async def test_the_ladder_is_climbed_and_a_picture_arrives(play):
    script = call("plot"), "Done.", "Done.", call("save"), "Saved."
    result, log, last = await play(*script, guarantees=[Saved()])
    assert (result.status, result.reason, result.answer) == ("completed", None, "Saved.")
    assert [event["rung"] for event in of_type(log, "climbed")] == ["remind", "force"]
    assert len(last.images) == 1


async def test_a_rate_limit_is_retried_and_an_overflow_compacted(play):
    overflow = Fault(400, "prompt is too long: 9 tokens > 8 maximum")
    result, log, _ = await play(Fault(429, retry_after=0), call("save"), overflow, "Done.")
    assert (result.answer, len(of_type(log, "compacted"))) == ("Done.", 1)


async def test_an_empty_account_is_not_retried(play):
    result, _, _ = await play(Fault(429, "insufficient_quota"), "Retried.")
    assert "out of credit" in result.reason


async def test_a_cut_off_answer_is_known_for_one(play):
    result, _, _ = await play(Reply("Hal", cut_off=True))
    assert "cut off" in result.reason


async def test_a_broken_stream_is_asked_for_again(play):
    result, _, _ = await play(Fault(message="Half a reply", cut=True), "Whole.")
    assert result.answer == "Whole."
