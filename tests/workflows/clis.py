"""The real Claude Code and Codex, as pinned in tests/clis, pointed at a loopback provider."""

import shutil
from pathlib import Path

from support import npm_install

PINNED = Path(__file__).parents[1] / "clis"
INSTALLED = PINNED / "node_modules"
KEY = "dummy-provider-key"

CODEX_CONFIG = """
model_provider = "loopback"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false

[features]
plugins = false
remote_plugin = false
apps = false
daemon_auto_start = false
daemon_updates = false

[model_providers.loopback]
name = "loopback"
base_url = "{url}"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
"""


def install():
    npm_install(PINNED)


class Clis:
    """A scratch HOME, and a PATH on which `claude` and `codex` are the pinned ones."""

    claude = str(INSTALLED / ".bin" / "claude")
    codex = str(INSTALLED / ".bin" / "codex")

    def __init__(self, scratch):
        self.home, temporary, programs = scratch / "home", scratch / "tmp", scratch / "bin"
        for folder in (self.home / ".codex", temporary, programs):
            folder.mkdir(parents=True)
        for program in (self.claude, self.codex, shutil.which("node")):
            (programs / Path(program).name).symlink_to(program)
        self._environment = {
            "PATH": f"{programs}:/usr/bin:/bin",
            "HOME": str(self.home),
            "TMPDIR": str(temporary),
        }

    def claude_environment(self, provider):
        return self._environment | {
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": provider.url.removesuffix("/v1"),
            "CLAUDE_CODE_TMPDIR": self._environment["TMPDIR"],
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def codex_environment(self, provider):
        folder = self.home / ".codex"
        (folder / "config.toml").write_text(CODEX_CONFIG.format(url=provider.url))
        return self._environment | {"OPENAI_API_KEY": KEY, "CODEX_HOME": str(folder)}
