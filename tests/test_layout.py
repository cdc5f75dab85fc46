import ast
import re
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "surefoot"
PACKAGES = sorted(file.parent.relative_to(SOURCE) for file in SOURCE.rglob("__init__.py"))


def normalized(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def test_every_dependency_is_imported():
    files = (file.read_text() for file in SOURCE.rglob("*.py"))
    modules = {name for text in files for name in re.findall(r"(?m)^ *(?:from|import) (\w+)", text)}
    owners = packages_distributions()
    imported = {normalized(owner) for module in modules for owner in owners.get(module, ())}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {normalized(re.match(r"[\w.-]+", each)[0]) for each in declared} - imported == set()


@pytest.mark.parametrize("package", PACKAGES, ids=str)
def test_each_package_opens_with_its_job_in_one_line(package):
    docstring = ast.get_docstring(ast.parse((SOURCE / package / "__init__.py").read_text()))
    assert re.match(r"(?!Private).{20,}\.(\n\n|$)", docstring)
