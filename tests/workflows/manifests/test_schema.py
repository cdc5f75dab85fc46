from pathlib import Path

from surefoot.workflows.manifests.schema import json_schema

DOCS = Path(__file__).parents[3] / "docs" / "workflow"


def test_the_published_schema_is_current():
    published = (DOCS / "manifest.schema.json").read_text(encoding="utf-8")
    assert published == json_schema() + "\n", "Run python -m surefoot.workflows.manifests.schema"


def test_the_example_in_the_reference_applies_cleanly(apply):
    page = (DOCS / "manifests.md").read_text(encoding="utf-8")
    plan = apply(page.split("```yaml\n")[1].split("```")[0])
    assert (len(plan.changes), plan.errors, plan.warnings) == (4, (), ())
