import shutil
from functools import partial

from surefoot.kernel.errors import SurefootError
from surefoot.tools.programs import try_program

_NPM_PACKAGES = {"claude": "@anthropic-ai/claude-code", "codex": "@openai/codex"}


async def _coding_cli(name: str) -> str:
    fix = f"Workflow steps that use it need `npm install -g {_NPM_PACKAGES[name]}`."
    if not (program := shutil.which(name)):
        raise SurefootError(f"It is not on PATH. {fix}")
    version = await try_program(program, [program, "--version"], fix)
    return f"{program} starts ({version}). Its login is not checked."


CHECKS = {name: partial(_coding_cli, name) for name in _NPM_PACKAGES}
