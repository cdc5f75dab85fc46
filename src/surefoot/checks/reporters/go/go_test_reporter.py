"""Runs `go test` with `-json`, and writes the report. The arguments are the real command.

The canary is a test that has just passed, compiled again with a failure for its body. It keeps its
name and package, so whatever made the real one pass falsely does the same to it.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import report_lines
from go_command import Command
from go_output import PlainOutput

_OUTCOMES = {"run": "unfinished", "pass": "passed", "fail": "failed", "skip": "skipped"}
_NOT_CODE = re.compile(rb"""//.*|/\*[\s\S]*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""")
_TEST = re.compile(rb"^func (Test(?![a-z])[^\s(]*)\(\s*\w*\s*(\*(?:\w+\.)?T)\b", re.MULTILINE)
# The canary's run must not repeat the first one's work, or overwrite its files.
_NOT_FOR_CANARY = {
    *("run", "count", "json", "failfast", "bench", "fuzz", "vet", "o", "trace", "overlay", "a"),
    *("cover", "covermode", "coverpkg", "coverprofile"),
    *("cpuprofile", "memprofile", "blockprofile", "mutexprofile"),
}

_write = partial(report_lines.write, "go")


@dataclass
class Package:
    folder: str
    tests: dict[str, Path]
    """Each that it declares, with its file."""


def main(words: list[str]) -> int:
    os.environ["CHECK_NESTED"] = "1"
    command = Command.parse(words)
    if any(map(command.value, ("c", "n", "list", "h", "help"))):  # These run no test.
        return subprocess.call(words)
    _write()
    packages = _packages(command)
    code, passed = _run(command, packages)
    if passed and not code and not report_lines.is_baseline():
        _run_canaries(command, packages, passed)
    return code


def _packages(command: Command) -> dict[str, Package]:
    """By import path."""
    flags = command.only({"tags", "mod", "modfile", "race"})
    listing = [*command.go, "list", "-e", "-json", *flags, *command.packages]
    text = subprocess.run(listing, capture_output=True, check=False).stdout
    packages: dict[str, Package] = {}
    for found in json.loads(b"[%s]" % text.replace(b"\n}\n{", b"},{")):
        folder = Path(found.get("Dir", ""))
        files = [folder / x for x in found.get("TestGoFiles", []) + found.get("XTestGoFiles", [])]
        tests = {os.fsdecode(x[1]): file for file in files for x in _declared(file.read_bytes())}
        packages[found["ImportPath"]] = Package(report_lines.relative(folder), tests)
    return packages


def _declared(source: bytes) -> list[re.Match[bytes]]:
    return [*_TEST.finditer(_NOT_CODE.sub(lambda found: b" " * len(found[0]), source))]


def _run(command: Command, packages: dict[str, Package]) -> tuple[int, list[tuple[str, str]]]:
    """The exit code, and the import path and name of each test that passed."""
    flags = command.without({"json", "failfast"} if report_lines.is_baseline() else {"json"})
    # With a count, Go does not answer from its cache.
    words = [*command.go, "test", "-json", "-count=1", *command.packages, *flags, *command.rest]
    verbose = any(map(command.value, ("v", "bench", "fuzz")))
    output = PlainOutput(verbose=verbose, one_folder=not command.packages)
    passed, ended_well = list[tuple[str, str]](), set[str]()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            event = _event(line)
            if command.value("json") or not event:
                sys.stdout.buffer.write(line)
            else:
                output.add(event)
            path, outcome = event.get("Package", ""), _OUTCOMES.get(event.get("Action", ""))
            test, _, case = event.get("Test", "").partition("/")
            if outcome and test and path in packages and not test.startswith("Benchmark"):
                _write(file=packages[path].folder, test=test, case=case, outcome=outcome)
                passed += [(path, test)] * (outcome == "passed" and not case)
            elif outcome == "passed":
                ended_well.add(path)
    output.finish()
    # A panic, or an error in compiling, leaves tests that Go never mentions.
    for path in packages.keys() - ended_well if process.returncode else ():
        for test in _selected(command, packages[path]):
            _write(file=packages[path].folder, test=test, outcome="unfinished")
    return process.returncode, passed


def _event(line: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if line.startswith(b"{"):
            return json.loads(line)
    return {}


def _selected(command: Command, package: Package) -> Iterator[str]:
    run, skip = command.value("run").partition("/")[0], command.value("skip")
    with suppress(re.error):
        for test in package.tests:
            if re.search(run, test) and not (skip and re.search(skip, test)):
                yield test


def _run_canaries(
    command: Command, packages: dict[str, Package], passed: list[tuple[str, str]]
) -> None:
    paths = {(packages[p].folder, test): p for p, test in passed if test in packages[p].tests}
    if not (chosen := [(paths[name], name[1]) for name in report_lines.choose_canaries(paths)]):
        _write(canary=True)
        return
    overlay = _overlay([(packages[path].tests[test], test) for path, test in chosen])
    run = f"-run=^({'|'.join(test for _, test in chosen)})$"
    by_file = "command-line-arguments" in packages
    words = [*command.go, "test", "-json", "-count=1", "-vet=off", f"-overlay={overlay}", run]
    words += command.packages if by_file else sorted({path for path, _ in chosen})
    words += [*command.without(_NOT_FOR_CANARY), *command.rest]
    output = subprocess.run(words, capture_output=True, check=False).stdout
    last = {
        (event.get("Package"), event.get("Test")): _OUTCOMES[event["Action"]]
        for event in map(_event, output.splitlines())
        if event.get("Action") in _OUTCOMES
    }
    for path, test in chosen:
        if (path, test) in last or last.get((path, None)) != "passed":  # Else it was kept from us.
            _write(
                file=packages[path].folder, test=test, canary=True, outcome=last.get((path, test))
            )


def _overlay(tests: list[tuple[Path, str]]) -> Path:
    """Each real body stays, under no name, so that the file's imports are still used."""
    folder, copies = Path(mkdtemp(dir=report_lines.FOLDER)), dict[str, str]()
    for file in {file for file, _ in tests}:
        source = file.read_bytes()
        for found in reversed(_declared(source)):
            if (file, os.fsdecode(found[1])) in tests:
                canary = b'%s(t %s) { t.Fatal("canary") }; func _' % found.groups()
                source = source[: found.start(1)] + canary + source[found.end(1) :]
        (copy := folder / f"{len(copies)}.go").write_bytes(source)
        copies[str(file)] = str(copy)
    (overlay := folder / "overlay.json").write_text(json.dumps({"Replace": copies}))
    return overlay


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
