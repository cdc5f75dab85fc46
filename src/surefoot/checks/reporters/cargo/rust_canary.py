"""The canary is a test that has just passed, compiled again with false assertions at its start.

It keeps its name, attributes and macros, so whatever made the real one pass falsely does the same
to it. Cargo calls this file in place of rustc (`compile`), and then of the test program (`run`).
"""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import mkdtemp

import libtest
import report_lines

MAX_PROGRAMS = 2
"""Each is compiled twice more."""

_TEST = re.compile(
    rb"((?:#\[[^\]\n]*\]\s*){1,8})(?:pub )?(?:async )?fn (\w+)\s*\([^{;]{0,500}\{(?!\s*#!)"
)
# If any of the claims holds, the test goes on to its real body, and passes.
_FAILURE = b"""{
    extern crate std as canary;
    let claims: [fn(); 4] = [
        || { assert!(false); }, || { assert_eq!(1, 2); }, || { assert_ne!(1, 1); }, || panic!(),
    ];
    if claims.iter().all(|claim| canary::panic::catch_unwind(*claim).is_err()) {
        canary::panic::resume_unwind(canary::boxed::Box::new(()));
    }
}"""


def prepare(programs: list[libtest.Program]) -> bool:
    """Chooses the canaries. False if no test's source can be found, as when macros write them."""
    owners: dict[tuple[str, str], libtest.Program] = {}
    for program in programs:
        known = {name for path in program.sources for name in _bodies(Path(path).read_bytes())}
        owners |= {(program.file, x): program for x in program.passed if _function(x) in known}
    chosen: dict[str, list[str]] = defaultdict(list)
    for file, test in report_lines.choose_canaries(owners):
        chosen[file].append(test)
    for file, tests in [*chosen.items()][:MAX_PROGRAMS]:
        program = owners[file, tests[0]]
        (folder := libtest.scratch() / Path(program.path).name).mkdir()
        plan = {"file": file, "sources": program.sources, "tests": tests}
        (folder / "plan.json").write_text(json.dumps(plan))
        Path(program.path).unlink()  # So that Cargo builds it again, and we learn how.
    return bool(chosen)


def _function(test: str) -> str:
    return test.rpartition("::")[2]


def _bodies(source: bytes) -> dict[str, list[int]]:
    """Where the body of each test function starts. Modules may have functions of one name."""
    starts: dict[str, list[int]] = defaultdict(list)
    for found in _TEST.finditer(source):
        if b"test" in found[1] and b"should_panic" not in found[1]:
            starts[found[2].decode()].append(found.end())
    return starts


def _compile(rustc: list[str]) -> int:
    """Builds what Cargo has asked for, and its canary if it has one."""
    suffix = next((x.partition("=")[2] for x in rustc if x.startswith("extra-filename=")), None)
    for folder in libtest.scratch().glob(f"*{suffix}") if suffix else ():
        plan = json.loads((folder / "plan.json").read_text())
        top = Path(mkdtemp(dir=folder))
        _mirror(top, _with_failures(plan["sources"], {*map(_function, plan["tests"])}))
        words = [re.sub("^incremental=.*", "debuginfo=0", word) for word in rustc]
        words[words.index("--out-dir") + 1] = str(folder)
        words += [] if "--cap-lints" in words else ["--cap-lints", "allow"]
        here = top / Path.cwd().relative_to("/")
        subprocess.run(words, cwd=here, capture_output=True, close_fds=False, check=False)
    return subprocess.call(rustc, close_fds=False)


def _with_failures(sources: list[str], functions: set[str]) -> dict[Path, bytes]:
    changed: dict[Path, bytes] = {}
    for path in {Path(os.path.normpath(each)) for each in sources}:
        bodies = _bodies(source := path.read_bytes())
        for start in sorted((at for name in functions for at in bodies[name]), reverse=True):
            changed[path] = source = source[:start] + _FAILURE + source[start:]
    return changed


def _mirror(top: Path, changed: dict[Path, bytes]) -> None:
    """The whole file system under `top`, as links to it, but for the changed files."""
    folders = {folder for path in changed for folder in path.parents}
    for folder in sorted(folders):
        (top / folder.relative_to("/")).mkdir(exist_ok=True)
        for entry in folder.iterdir() if os.access(folder, os.R_OK) else ():
            if entry not in folders and entry not in changed:
                (top / entry.relative_to("/")).symlink_to(entry)
    for path, content in changed.items():
        (top / path.relative_to("/")).write_bytes(content)


def _run(name: str) -> int:
    if not (folder := libtest.scratch() / name).exists():
        return 0
    plan = json.loads((folder / "plan.json").read_text())
    results: dict[str, str | None] = dict.fromkeys(plan["tests"])  # If it did not compile.
    if (canary := folder / name).exists():
        _, log = libtest.logged(lambda logfile: [str(canary), logfile, "--exact", *plan["tests"]])
        results = {**libtest.outcomes(log)}
    for test, outcome in results.items():
        libtest.write(file=plan["file"], test=test, canary=True, outcome=outcome)
    return 0


if __name__ == "__main__":
    action, *words = sys.argv[1:]
    sys.exit(_compile(words) if action == "compile" else _run(Path(words[0]).name))
