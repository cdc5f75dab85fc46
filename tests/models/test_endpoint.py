import subprocess
import sys
from dataclasses import replace

import pytest

from surefoot.kernel.errors import BadInput, ModelError
from surefoot.models import check_model, endpoint
from surefoot.models.endpoint import resolve
from surefoot.models.presets import PRESETS


@pytest.mark.parametrize(
    ("spec", "url", "key", "fix"),
    [
        ("gpt-6.1-sol", None, "k", "provider/name"),
        ("openai/", None, "k", "provider/name"),
        ("groq/llama", None, "k", r"surefoot\[litellm\]"),
        ("openai/gpt-6.1-sol", None, None, "Set OPENAI_API_KEY"),
        ("qwen/qwen-plus", None, None, "Set DASHSCOPE_API_KEY"),
        ("openai/x", "https://api.deepseek.com/v1", None, "Set DEEPSEEK_API_KEY"),
        ("openai/x", "localhost:8000", None, "like http://localhost:8000/v1"),
        ("openai/x", "http://localhost:port", None, "like http://localhost:8000/v1"),
        ("openai/x", "http://[::1", None, "like http://localhost:8000/v1"),
        ("openai/x", "http://localhost/v1/chat/completions", None, r"Use http://localhost/v1\."),
        ("openai/x", "http://me:secret@localhost/v1", None, "holds a login"),
        ("openai/x", None, "secret…", "Copy the key again"),
    ],
)
def test_what_cannot_work_is_refused_with_its_fix(monkeypatch, spec, url, key, fix):
    monkeypatch.setattr(endpoint, "find_spec", lambda name: None)
    with pytest.raises(BadInput, match=fix) as refusal:
        check_model(spec, base_url=url, api_key=key)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("spec", "url"),
    [(None, None), ("local/a", None), ("ollama/a", None), ("openai/a", "http://localhost:1/v1")],
)
def test_a_local_server_needs_no_key(spec, url):
    assert check_model(spec, base_url=url, api_key=None) is None


def test_importing_loads_no_client_and_no_prices():
    code = "import sys, surefoot.models, surefoot.testing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aiohttp", "genai_prices", "litellm", "httpx2"} & set(loaded)


@pytest.mark.parametrize("spec", ["anthropic/x", "ollama/x"])
async def test_v1_is_optional_where_the_provider_writes_its_url_without(serve, connect, spec):
    client = await connect(spec, serve("Hi").url.removesuffix("v1"))
    assert (await client.ask()).text == "Hi"


async def test_a_name_keeps_its_own_slashes(serve, connect):
    client = await connect("openrouter/meta/llama", provider := serve("Hi"))
    assert (await client.ask()).model == "openrouter/meta/llama"
    assert provider.bodies[0]["model"] == "meta/llama"


@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x", "deepseek/x", "ollama/x"])
async def test_a_key_never_reaches_another_provider(monkeypatch, canned, connect, spec):
    for vendor in ("OPENAI", "ANTHROPIC"):
        for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{vendor}_{name}", "secret")
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "authorization: secret\nX-Gate: secret")
    canned.text(spec)
    await (await connect(spec, canned)).ask()
    assert "secret" not in str(canned.headers[0])


async def test_a_redirect_does_not_carry_the_key_along(canned, connect, spec):
    canned.send(status=307, headers={"Location": f"{canned.url}/elsewhere"})
    with pytest.raises(ModelError, match="307"):
        await (await connect(spec, canned, "secret")).ask()
    assert len(canned.raw) == 1


@pytest.mark.parametrize(("given", "sent"), [(None, "usual"), ("given\n", "given")])
async def test_a_given_key_overrides_the_usual_one(monkeypatch, canned, connect, given, sent):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "usual")
    canned.chat({"content": "Hi"})
    await (await connect("deepseek/x", canned, given)).ask()
    assert canned.headers[0]["Authorization"] == f"Bearer {sent}"


@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x"])
async def test_the_sdks_own_url_variable_stays_paired_with_its_key(
    monkeypatch, canned, connect, spec
):
    vendor = spec.partition("/")[0].upper()
    monkeypatch.setenv(f"{vendor}_BASE_URL", canned.url)
    monkeypatch.setenv(f"{vendor}_API_KEY", "gateway")
    canned.text(spec)
    await (await connect(spec, None)).ask()
    assert canned.headers[0]["Authorization"] == "Bearer gateway"


def test_only_openai_itself_is_spoken_to_in_responses():
    urls = (None, "https://api.openai.com/v1", "http://localhost/v1", "https://api.deepseek.com")
    routes = [resolve("openai/x", url, "k").preset.route for url in urls]
    assert routes == ["responses", "responses", "chat", "chat"]


async def test_anthropic_itself_gets_the_key_once(monkeypatch, canned, connect):
    own = replace(PRESETS["anthropic"], url=canned.url)
    monkeypatch.setitem(PRESETS, "anthropic", own)
    canned.text("anthropic/x")
    await (await connect("anthropic/x", None, "k")).ask()
    assert (canned.headers[0]["Authorization"], canned.headers[0]["x-api-key"]) == (
        "Bearer k",
        None,
    )
