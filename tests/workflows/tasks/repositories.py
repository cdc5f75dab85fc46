import subprocess

IDENTITY = ("-c", "user.name=A", "-c", "user.email=a@example.com")


def git(folder, *words):
    command = ["git", *IDENTITY, *words]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def commit(folder, files):
    write(folder, files)
    git(folder, "init")
    git(folder, "add", "--force", ".")
    git(folder, "commit", "-m", "First")


def plant(folder, marker):
    """Each way in which git's settings would run a program."""
    write(folder, {".git/run": f"#!/bin/sh\ntouch {marker}\ncat\n"})
    (program := folder / ".git" / "run").chmod(0o755)
    write(folder, {".git/info/attributes": "* filter=x diff=x\n"})
    keys = "core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.external"
    for key in keys.split():
        git(folder, "config", key, str(program))
    for hook in ("post-checkout", "post-index-change", "reference-transaction"):
        (folder / ".git" / "hooks").mkdir(exist_ok=True)
        (folder / ".git" / "hooks" / hook).symlink_to(program)
