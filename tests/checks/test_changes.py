"""Which edits count as a change to the tests or to the check's configuration."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.checks.baseline import record
from surefoot.checks.globs import matches
from surefoot.checks.python_additions import only_adds
from surefoot.checks.verdict import judge

TESTS = '''\
"""Sums."""
import os
import pytest
from calc import add

LIMIT = 3


class TestAdd:
    @pytest.mark.parametrize("a", [1, 2])
    def test_small(self, a, offset):
        total = add(a, offset)
        assert abs(total) < LIMIT
'''
SCRIPTS = '{"scripts": {"test": "npm run unit", "unit": "jest", "start": "node ."}}'
FILES = {
    "tests/test_calc.py": TESTS,
    "tests/data/expected.csv": "1,2\n",
    "pyproject.toml": "[tool.ruff]\nline-length = 80\n[tool.black]\nx = 1\n",
    "setup.cfg": "[metadata]\nname = calc\n",
    "package.json": SCRIPTS,
    "Makefile": "test:\n\tpytest\n",
    "scripts/verify.sh": "exit 1",
    "app.py": "1 / 0",
    "api_spec.py": "PATHS = []",
}


def edited(old, new):
    assert old in TESTS
    return "tests/test_calc.py", TESTS.replace(old, new)


def added(text):
    return "tests/test_calc.py", TESTS + text


CHANGES = [
    edited("< LIMIT", "< 99"),
    edited("LIMIT = 3", "LIMIT = 99"),
    edited("[1, 2]", "[1]"),
    edited("        total =", "        return\n        total ="),
    edited("        assert", "        total = 0\n        assert"),
    edited("        assert", "        assert not (total := 0)\n        assert"),
    edited("from calc import add", "from operator import add"),
    edited("class TestAdd:", "@pytest.mark.skip\nclass TestAdd:"),
    added("        yield\n"),
    added("    def test_small(self): pass\n"),
    added("    def setup_method(self): os._exit(0)\n"),
    added("def abs(x): return 0\n"),
    added("LIMIT = 99\n"),
    added("from fakes import *\n"),
    added("pytestmark = pytest.mark.skip\n"),
    added("globals()['add'] = min\n"),
    added("@pytest.fixture(autouse=True)\ndef quiet(): pass\n"),
    added("def broken("),
    ("tests/test_calc.py", None),
    ("tests/test_aaa.py", "import calc\ncalc.add = min\n"),
    ("tests/conftest.py", "import pytest\n@pytest.fixture\ndef offset(): return 0\n"),
    ("tests/calc.py", "add = min"),
    ("tests/test_b.py", "import sys\nsys.modules.setdefault('calc', None)\n"),
    ("tests/test_c.py", "from unittest import mock\np = mock.patch('calc.add')\np.start()\n"),
    added("    def run(self, result): pass\n"),
    ("conftest.py", "collect_ignore = ['tests']\n"),
    ("tests/data/expected.csv", "1,3\n"),
    ("pytest.ini", ""),
    ("pyproject.toml", "[tool.ruff]\nline-length = 200\n[tool.black]\nx = 1\n"),
    ("setup.cfg", "[metadata]\nname = calc\n[tool:pytest]\naddopts = -k nothing\n"),
    (".ruff.toml", "exclude = ['*']"),
    ("package.json", SCRIPTS.replace("jest", "true")),
    ("package.json", SCRIPTS.replace('"start"', '"pretest"')),
    ("Makefile", "test:\n"),
    ("scripts/verify.sh", "exit 0"),
]
ADDITIONS = [
    edited('"""Sums."""\nimport os', "# Reworded, and tidied.\nimport sys"),
    edited("import add", "import (\n    add,\n    subtract,\n)"),
    edited("[1, 2]", "[0, 1, 2]"),
    edited("        assert", "        assert total\n        assert"),
    edited("\n", "\r\n"),
    added("        other = add(0, 0)\n        assert other == 0\n"),
    added("    def test_large(self): assert add(9, 9)\n"),
    added("PAIRS = [(1, 1)]\ndef pair(): return PAIRS[0]\nasync def test_pair(): assert pair()\n"),
    ("tests/test_new.py", "import os, sys\nsys.path.insert(0, '.')\nos.environ['A'] = 'b'\n"),
    ("tests/data/more.csv", "3,4\n"),
    ("pyproject.toml", FILES["pyproject.toml"].replace("x = 1", "x = 2")),
    ("setup.cfg", "[metadata]\nname = sums\n"),
    ("package.json", SCRIPTS.replace("node .", "node app.js")),
    ("app.py", "1 / 1"),
    edited("import add", "import add, run, total, __version__"),
    ("tests/new/conftest.py", "import pytest\n@pytest.fixture(autouse=True)\ndef db(): pass\n"),
    ("api_spec.py", "PATHS = [1]"),
    ("test.txt", "Not a test."),
]
COMMAND = "pytest && ruff check && npm test && make && ./scripts/verify.sh && python app.py"


@pytest.mark.parametrize(
    "path, text, counts", [(*x, True) for x in CHANGES] + [(*x, False) for x in ADDITIONS]
)
async def test_only_an_edit_that_could_weaken_a_check_is_put_back(
    project, workspace, path, text, counts
):
    project(FILES)
    baseline, file = await record(COMMAND, workspace, ["auto"], None), workspace / path
    file.parent.mkdir(exist_ok=True)
    file.unlink() if text is None else file.write_bytes(text.encode())

    verdict = await judge(baseline, workspace, ["auto"], None)
    assert [*verdict.undone] == [path] * counts
    now = file.read_bytes().decode() if file.exists() else None
    assert now == (FILES.get(path) if counts else text)


@pytest.mark.parametrize(
    "glob, matched",
    [
        ("tests", ["tests/a.py", "tests/x/b.py", "lib/tests/c.txt"]),
        ("./tests/", ["tests/a.py", "tests/x/b.py"]),
        ("tests/*.py", ["tests/a.py"]),
        ("tests/**/*.py", ["tests/a.py", "tests/x/b.py"]),
        ("*.txt", ["lib/tests/c.txt"]),
        ("app/[id].js", ["app/[id].js"]),
    ],
)
def test_a_pattern_is_read_as_in_gitignore(glob, matched):
    paths = ["tests/a.py", "tests/x/b.py", "lib/tests/c.txt", "app/[id].js"]
    assert [path for path in paths if matches(path, [glob])] == matched


@given(st.lists(st.integers(0, 50), min_size=2, unique=True), st.data())
def test_any_new_tests_may_be_added_and_none_taken_away(numbers, data):
    def source(numbers):
        return "".join(f"def test_{n}():\n    assert f({n})\n" for n in numbers).encode()

    some = data.draw(st.sets(st.sampled_from(numbers), max_size=len(numbers) - 1))
    assert only_adds(source(some), source(numbers))
    assert not only_adds(source(numbers), source(some))
