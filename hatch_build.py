"""Builds each npm project into the wheel. In a checkout, `make install` does it."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for manifest in sorted(Path(self.root).glob("*/package.json")):
            if not (npm := shutil.which("npm")):
                raise RuntimeError("Building surefoot needs Node.js 20 or newer. Install it first.")
            for arguments in (["ci", "--no-audit", "--no-fund"], ["run", "build"]):
                subprocess.run([npm, *arguments], cwd=manifest.parent, check=True)
