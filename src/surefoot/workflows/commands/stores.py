import json
from typing import Any

from surefoot.client.options import group
from surefoot.client.text import printable, table
from surefoot.workflows.commands.options import Layout, Output, Project, connect, show

app = group("Read and write a project's stores of JSON values.")


@app.command("put", context_settings={"ignore_unknown_options": True})
def store_put(store: str, key: str, value: str, project: Project = "default") -> None:
    """Store a JSON value."""
    _entry("PUT", project, store, key, content=value.encode(errors="replace"))
    print(printable(f"stored key '{key}' in '{store}'"))


@app.command("get")
def store_get(store: str, key: str, project: Project = "default") -> None:
    """Print a value."""
    print(_compact(_entry("GET", project, store, key)["value"]))


@app.command("list")
def store_list(store: str, project: Project = "default", output: Output = Layout.table) -> None:
    """List the entries."""
    with connect() as client:
        entries = client.call("GET", "stores", store, params={"project": project})
    rows = [[each["key"], _compact(each["value"]), each["updated_at"]] for each in entries]
    show(entries, table([["KEY", "VALUE", "UPDATED_AT"], *rows]), output)


@app.command("delete")
def store_delete(store: str, key: str, project: Project = "default") -> None:
    """Delete an entry."""
    _entry("DELETE", project, store, key)
    print(printable(f"deleted key '{key}' from '{store}'"))


@app.command("prune")
def store_prune(store: str, project: Project = "default") -> None:
    """Delete what the store's retention no longer keeps."""
    with connect() as client:
        client.call("POST", "stores", store, "prune", params={"project": project})
    print(printable(f"pruned store '{store}'"))


def _entry(method: str, project: str, store: str, key: str, content: bytes | None = None) -> Any:
    with connect() as client:
        params = {"project": project, "key": key}
        return client.call(method, "stores", store, "entry", params=params, content=content)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
