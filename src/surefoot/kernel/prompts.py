"""A package keeps its prompts in `prompts.md`, one under each `# name` heading."""

import re
from importlib.resources import files

from jinja2 import DictLoader, Environment, StrictUndefined


class Prompts:
    def __init__(self, package: str) -> None:
        text = files(package).joinpath("prompts.md").read_text(encoding="utf-8")
        _, *parts = re.split(r"^# (\w+)\n", text, flags=re.MULTILINE)
        self._templates = Environment(
            loader=DictLoader(dict(zip(parts[::2], parts[1::2], strict=True))),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def __call__(self, prompt: str, /, **values: object) -> str:
        return self._templates.get_template(prompt).render(values).strip()


prompt = Prompts("surefoot.kernel")
