"""Runs `cargo test` with libtest.py around each test program. Its arguments are the command."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import libtest
import report_lines
import rust_canary

_HERE = Path(__file__).parent
_OUR_WARNING = b"warning: `--logfile` is deprecated"
_TWO_RUNNERS = b"error: several matching instances of `target.'cfg(..)'.runner`"


def main(words: list[str]) -> int:
    os.environ["CHECK_NESTED"] = "1"
    own = words[: words.index("--")] if "--" in words else words
    if {"--no-run", "--help", "-h", "--list"}.intersection(words):
        return subprocess.call(words)
    libtest.write()
    os.environ["CHECK_CARGO_FOLDER"] = mkdtemp(dir=report_lines.FOLDER)
    options = [*_runner("libtest.py", "run"), *_setting("build.rustdoc", _bin("rustdoc-with-log"))]
    if report_lines.is_baseline() and "--no-fail-fast" not in own:  # It should learn of every test.
        options.append("--no-fail-fast")
    if (code := _relayed(_with(words, options))) is None:
        code = subprocess.call(words)

    programs = libtest.programs()
    if code and not programs:  # It does not compile, and so no test is known.
        libtest.write(file=report_lines.relative(_manifest(own).parent), broken=True)
    elif not code and not report_lines.is_baseline():
        _run_canaries(words, programs)
    return code


def _with(words: list[str], options: list[str]) -> list[str]:
    after = next(index for index, word in enumerate(words) if word in ("test", "t")) + 1
    return [*words[:after], *options, *words[after:]]


def _setting(key: str, value: object) -> list[str]:
    return ["--config", f"{key}={json.dumps(value, ensure_ascii=False)}"]


def _runner(script: str, action: str) -> list[str]:
    """One that the project sets for its platform wins. Its tests then go unreported."""
    words = [sys.executable, "-ES", str(_HERE / script), action]
    return _setting('target."cfg(all())".runner', words)


def _bin(name: str) -> str:
    return str(_HERE / "bin" / name)


def _relayed(words: list[str]) -> int | None:
    """Runs it, less the warning that we cause. None if the project's own runner rules ours out."""
    if os.path.sameopenfile(1, 2):  # One pipe keeps the order of the two.
        process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    else:
        process = subprocess.Popen(words, stderr=subprocess.PIPE)
    with process:
        for line in process.stdout or process.stderr or ():
            if line.startswith(_TWO_RUNNERS):
                process.communicate()
                return None
            sys.stderr.buffer.write(line.replace(_OUR_WARNING, b""))
            sys.stderr.buffer.flush()
    return process.returncode


def _manifest(words: list[str]) -> Path:
    split = [part for word in words for part in word.split("=", 1)]
    if "--manifest-path" in split[:-1]:
        return Path(split[split.index("--manifest-path") + 1])
    around = (folder / "Cargo.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    return next(filter(Path.exists, around), Path("Cargo.toml"))


def _run_canaries(words: list[str], programs: list[libtest.Program]) -> None:
    """The same command again, in which only the canaries are compiled and run."""
    if not rust_canary.prepare(programs):
        libtest.write(canary=True)
        return
    environment = os.environ | {"RUSTC_WRAPPER": _bin("rustc-with-canary"), "RUSTDOC": "true"}
    again = _with(words, _runner("rust_canary.py", "run"))
    subprocess.run(again, env=environment, capture_output=True, check=False)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
