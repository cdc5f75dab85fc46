import json

import pytest

from surefoot.workflows.manifests import plan_apply


@pytest.fixture
def apply(tmp_path):
    """Plans YAML text, or resources given as (kind, name, spec), one to every other line."""

    def plan(*resources, **options):
        documents = [one if isinstance(one, str) else document(*one) for one in resources]
        content = "\n---\n".join(documents).encode()
        return plan_apply(content, file="m.yaml", folder=tmp_path, **options)

    return plan


def document(kind, name, spec):
    metadata = name if isinstance(name, dict) else {"name": name}
    envelope = {"apiVersion": "orchestrator.dev/v2", "kind": kind, "metadata": metadata}
    return json.dumps(envelope | {"spec": spec})
