"""Runs one test program, or rustdoc, and reports from libtest's log, where no test prints."""

import json
import mmap
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import report_lines

_OUTCOMES = {"ok": "passed", "failed": "failed", "ignored": "skipped"}
# A reason may come between the two, over several lines.
_ENTRY = re.compile(r"^(ok|failed|ignored)\b(?s:.*?) (\S+)$(?=\n(?:ok |failed|ignored|\Z))", re.M)
_DOCTEST = re.compile(r"^(ok|failed|ignored) (.+?) - (.*?) ?(\(line \d+\))", re.M)

write = partial(report_lines.write, "cargo")


@dataclass
class Program:
    """One that Cargo has run."""

    path: str
    file: str = ""
    sources: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)


def scratch() -> Path:
    """Shared by the processes of one `cargo test`."""
    return Path(os.environ["CHECK_CARGO_FOLDER"])


def programs() -> list[Program]:
    return [Program(**json.loads(x.read_text())) for x in sorted(scratch().glob("*.program"))]


def _record(program: Program) -> None:
    (scratch() / f"{Path(program.path).name}.program").write_text(json.dumps(asdict(program)))


def logged(command: Callable[[str], list[str]]) -> tuple[int, str]:
    """The exit code and the log. That is a pipe, as rustdoc would empty a file halfway."""
    os.mkfifo(pipe := Path(mkdtemp(dir=report_lines.FOLDER)) / "log")
    with ThreadPoolExecutor() as threads:
        log = threads.submit(pipe.read_text, "utf-8", "replace")
        with pipe.open("wb"):  # So that the log does not end before the command does.
            code = subprocess.call(command(f"--logfile={pipe}"), close_fds=False)
    return code, log.result()


def outcomes(log: str) -> dict[str, str]:
    return {name: _OUTCOMES[word] for word, name in _ENTRY.findall(log)}


def _run_program(program: Path, arguments: list[str]) -> int:
    if not (_uses_libtest(program) and (sources := _sources(program))):
        _record(Program(str(program)))
        return subprocess.call([program, *arguments], close_fds=False)
    file = report_lines.relative(sources[0])
    listing = subprocess.run([program, "--list", *arguments], capture_output=True, check=False)
    for name in re.findall(r"^(\S+): test$", os.fsdecode(listing.stdout), re.M):
        write(file=file, test=name, outcome="unfinished")
    code, log = logged(lambda logfile: [str(program), logfile, *arguments])
    results = outcomes(log)
    for name, outcome in results.items():
        write(file=file, test=name, outcome=outcome)
    passed = [name for name, outcome in results.items() if outcome == "passed"]
    _record(Program(str(program), file, [*map(str, sources)], passed))
    return code


def _uses_libtest(program: Path) -> bool:
    """With `harness = false` it does not, and may refuse our options."""
    with program.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as code:
        return all(code.find(text) >= 0 for text in (b"RUST_TEST_THREADS", b"Write logs to the"))


def _sources(program: Path) -> list[Path]:
    """The crate's root comes first. rustc lists them from the top of Cargo's workspace."""
    if not (listing := program.with_suffix(".d")).exists():
        return []
    rule = os.fsdecode(listing.read_bytes()).partition("\n")[0].partition(": ")[2]
    names = [name.replace("\\ ", " ") for name in re.split(r"(?<!\\) ", rule)]
    package = Path(os.environ["CARGO_MANIFEST_DIR"])
    top = next((x for x in (package, *package.parents) if (x / names[0]).exists()), None)
    return [top / name for name in names if name.endswith(".rs")] if top else []


def _run_rustdoc(arguments: list[str]) -> int:
    start = next((i for i, word in enumerate(arguments) if word.endswith("runtool")), None)
    if start is not None and arguments[start + 1] == sys.executable:
        del arguments[start : start + 8]  # Our runner, with its three arguments, is not for these.
    beside_cargo = Path(os.environ["CARGO"]).with_name("rustdoc")
    rustdoc = str(beside_cargo) if beside_cargo.exists() else "rustdoc"
    code, log = logged(lambda logfile: [rustdoc, *arguments, "--test-args", logfile])
    _record(Program(rustdoc))
    counts = dict[tuple[str, str], int]()
    for word, file, name, _ in sorted(_DOCTEST.findall(log), key=lambda x: (len(x[3]), x[3])):
        # By its place among the item's examples. Another example may move to its line.
        case = counts[file, name] = counts.get((file, name), 0) + 1
        file = report_lines.relative(file)
        write(file=file, test=f"{name} (doc)".strip(), case=str(case), outcome=_OUTCOMES[word])
    return code


if __name__ == "__main__":
    action, *words = sys.argv[1:]
    code = _run_rustdoc(words) if action == "rustdoc" else _run_program(Path(words[0]), words[1:])
    if code < 0:  # Cargo names the signal that ended a test.
        if -code != signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        signal.raise_signal(-code)
    sys.exit(code)
