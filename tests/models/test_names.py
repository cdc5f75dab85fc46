"""The models that the docs and the page suggest, held against two maintained lists."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from surefoot.models.presets import PRESETS

ROOT = Path(__file__).parents[2]
FILES = ["README*.md", "docs/**/*.md", "web/src/i18n/*.ts", "src/surefoot/models/*.py"]
HOSTED = "openai|anthropic|deepseek|minimax|dashscope|gemini"
NAME = re.compile(rf"\b(?:{HOSTED})/(?:gpt|claude|deepseek|MiniMax|qwen|gemini)[\w.-]*\w")
SUGGESTED = sorted(
    {name for glob in FILES for file in ROOT.glob(glob) for name in NAME.findall(file.read_text())}
)


def test_no_suggested_model_has_a_date_of_retirement():
    if not (litellm := find_spec("litellm")):
        pytest.skip("needs the litellm extra")
    file = Path(litellm.origin).with_name("model_prices_and_context_window_backup.json")
    listed = json.loads(file.read_bytes())
    dates = {
        name: (listed.get(name) or listed[name.partition("/")[2]]).get("deprecation_date")
        for name in SUGGESTED
    }
    assert len(dates) >= 6
    assert dates == dict.fromkeys(SUGGESTED)


@pytest.mark.parametrize("name", SUGGESTED)
async def test_a_suggested_model_has_a_listed_window(connect, name):
    assert (await connect(name, None, "dummy")).model.window >= 1_000_000


def test_the_docs_give_each_presets_url_and_key():
    manual = (ROOT / "docs" / "models.md").read_text()
    for preset in PRESETS.values():
        key = f"`{preset.key_variable}`" if preset.key_variable else "none"
        assert f"| {key} | `{preset.url}` |" in manual
