"""Builds each npm project into the package. In a checkout, `make install` does it."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS = (
    "Building surefoot's web app and game host needs npm, with Node.js 20.19 or newer "
    "(https://nodejs.org). A built wheel needs neither."
)


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        from_built_sdist = (root / "PKG-INFO").exists() and any(root.glob("src/*/*/built"))
        if version == "editable" or from_built_sdist:
            return
        # SystemExit, so that the installer shows the message and no traceback.
        if not (npm := shutil.which("npm")):
            raise SystemExit(f"npm was not found. {NEEDS}")
        for project in sorted(manifest.parent for manifest in root.glob("*/package.json")):
            # NODE_ENV=production would leave out the compilers.
            for command in ("ci --include=dev --no-audit --no-fund", "run build"):
                if subprocess.run([npm, *command.split()], cwd=project, check=False).returncode:
                    raise SystemExit(f"`npm {command}` failed in {project.name}/. {NEEDS}")
