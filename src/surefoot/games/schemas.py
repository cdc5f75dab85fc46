"""The JSON Schemas of a game's files. `python -m surefoot.games.schemas DIR` writes them."""

import sys
from pathlib import Path

from surefoot.games.files import write
from surefoot.games.json_files import as_json
from surefoot.games.project import Project
from surefoot.games.spec import SpecFile
from surefoot.games.tables import Table
from surefoot.games.verdict import Verdict

DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
MODELS = {"game": Project, "spec": SpecFile, "table": Table, "verdict": Verdict}


def schemas() -> dict[str, bytes]:
    return {
        f"{name}.schema.json": as_json(DIALECT | model.model_json_schema())
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    for path, content in schemas().items():
        write(Path(sys.argv[1]), path, content)
