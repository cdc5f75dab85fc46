"""Which virtualenvs a command sets out to change, so that its card can ask for them at once.

A miss opens nothing: the write is refused, and the model is told how to ask.
"""

import os
import re
from pathlib import Path

_REST = r"(?P<rest>[^;&|\n<>)]*)"
_MAKES = re.compile(rf"(?:-m +venv|\bvirtualenv|\buv +venv)(?!\S){_REST}")
_INSTALLS = re.compile(
    r"\bpip[\d.]* +(-\S+ +)*(install|uninstall|sync)\b"
    r"|\b(uv|poetry|pdm|pipenv) +(-\S+ +)*(sync|add|remove|install|update|run)\b"
)
_USES = re.compile(r"/bin/(?:pip|python|activate)")
_TAKES_A_VALUE = re.compile(r"(?<!\S)(-p|--python|--prompt)[ =]+\S+")


def changed_by(command: str, workspace: Path) -> list[Path]:
    made = list[str]()
    for found in _MAKES.finditer(command):
        words = _TAKES_A_VALUE.sub("", found["rest"]).split()
        made.append(next((word for word in words if not word.startswith("-")), ".venv"))
    paths = [workspace / name.strip("'\"") for name in made]
    for installer in _INSTALLS.finditer(command):
        named = [_USES.split(word)[0] for word in command.split() if _USES.search(word)]
        usual = [workspace / name.strip("'\"(") for name in (*named, ".venv", "venv")]
        existing = [path for path in usual if os.access(path / "pyvenv.cfg", os.F_OK)]
        if not installer[0].endswith("run"):
            paths += existing[:1]
        if not (paths or existing or installer[0].startswith("pip")):  # The others make one.
            paths.append(workspace / ".venv")
    reals = [Path(os.path.realpath(path)) for path in paths]
    return [
        real
        for real in dict.fromkeys(reals)
        if workspace in real.parents and _is_free_or_a_virtualenv(real)
    ]


def _is_free_or_a_virtualenv(real: Path) -> bool:
    return not os.path.lexists(real) or os.access(real / "pyvenv.cfg", os.F_OK)
