"""The JSON Schema for editors. Run this module to print it."""

import json
from typing import Any

from pydantic import AliasChoices

from surefoot.workflows.manifests.resources import RESOURCE, WorkflowStoreSpec, WorkspaceSpec


def json_schema() -> str:
    schema: dict[str, Any] = RESOURCE.json_schema()
    del schema["discriminator"]  # OpenAPI's keyword, unknown to JSON Schema.
    # Pydantic lists only the first spelling of a key.
    for section in (WorkspaceSpec, WorkflowStoreSpec):
        keys = schema["$defs"][section.__name__]["properties"]
        for name, field in section.model_fields.items():
            if isinstance(field.validation_alias, AliasChoices):
                keys |= dict.fromkeys(field.validation_alias.choices, keys[name])
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Manifest"}
    return json.dumps(header | schema, indent=2)


if __name__ == "__main__":
    print(json_schema())
