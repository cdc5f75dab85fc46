from pathlib import Path

import pytest

from surefoot.kernel.errors import BadInput
from surefoot.models.local.names import parse

SPLIT = ["Q8_0/m-Q8_0-00001-of-00002.gguf", "Q8_0/m-Q8_0-00002-of-00002.gguf"]
FILES = ["mmproj-F16.gguf", "m-BF16.gguf", "m-Q6_K_L.gguf", "m.q4_k_m.gguf", "README.md", *SPLIT]


@pytest.mark.parametrize(
    ("name", "picked"),
    [
        ("o/r", ["m.q4_k_m.gguf"]),
        ("o/r:bf16", ["m-BF16.gguf"]),
        ("o/r:F16", []),
        ("o/r:Q6_K", []),
        ("o/r:Q8_0", SPLIT),
        ("o/r/m-Q6_K_L.gguf", ["m-Q6_K_L.gguf"]),
        (f"o/r/{SPLIT[1]}", SPLIT),
    ],
)
def test_a_name_picks_the_files_that_it_means(name, picked):
    assert parse(name).pick(FILES) == picked


def test_a_split_model_with_a_part_missing_is_not_picked():
    assert parse("o/r").pick(SPLIT[:1]) == []


def test_a_path_may_be_absolute_relative_or_under_home():
    assert parse("/m/x.gguf") == Path("/m/x.gguf")
    assert parse("./x.gguf") == Path.cwd() / "x.gguf"
    assert parse("~/x.gguf") == Path.home() / "x.gguf"


@pytest.mark.parametrize("name", ["x.gguf", "o/r/x.bin", "o/r:", "o/r/../../x.gguf"])
def test_anything_else_is_refused_with_the_forms_that_work(name):
    with pytest.raises(BadInput, match="local/OWNER/REPO"):
        parse(name)
