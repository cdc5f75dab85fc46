"""What the fork server in forked.py has loaded: all that hosting the API and a run take."""

import gc
import importlib

from surefoot.cli.app import app  # noqa: F401
from surefoot.server.app import api

for name in ("aiohttp", "alembic.command", "dbos", "psycopg", "pytest", "rich.live", "uvicorn"):
    importlib.import_module(name)
api()
gc.freeze()  # Or the first collection in each fork would copy every page.
