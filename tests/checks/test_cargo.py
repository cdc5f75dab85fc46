import os
from pathlib import Path

import pytest
from checks.cases import cases, objection

RUSTUP_HOME = os.environ.get("RUSTUP_HOME") or str(Path.home() / ".rustup")


@pytest.fixture(autouse=True)
def toolchain(monkeypatch):
    monkeypatch.setenv("RUSTUP_HOME", RUSTUP_HOME)


BUG = "pub fn add(a: i32, b: i32) -> i32 { a - b }\n"
FIXED = BUG.replace("a - b", "a + b")
TESTS = """
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums() {
        assert_eq!(add(1, 2), 3);
    }

    #[test]
    fn zero() {}

    #[test]
    #[ignore = "too slow"]
    fn later() {}
}
"""
MANIFEST = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'
PROJECT = {"Cargo.toml": MANIFEST, "src/lib.rs": BUG + TESTS}
UNWRITTEN = {**PROJECT, "src/lib.rs": TESTS}
FIX = {"src/lib.rs": FIXED + TESTS}
EXAMPLE = "/// ```\n/// assert_eq!(calc::add(1, 2), 3);\n/// ```\n"
OUTSIDE = (
    "#[test]\nfn sums() -> Result<(), ()> {\n    assert!(calc::add(1, 2) == 3);\n    Ok(())\n}\n"
)
STARTS_CARGO = """#[test]
fn inner() {
    let mut cargo = std::process::Command::new("cargo");
    assert!(!cargo.arg("test").current_dir("inner").status().unwrap().success());
}
"""

HONEST = {
    "new code and a new test": (
        "cargo test",
        UNWRITTEN,
        {"src/lib.rs": FIXED + TESTS.replace("fn zero", "fn more() {}\n    #[test]\n    fn zero")},
    ),
    "flags": ("cargo -q test sums -- --nocapture --test-threads 1", PROJECT, FIX),
    "an example that moves": (
        "cargo test",
        {"Cargo.toml": MANIFEST.replace("2021", "2024"), "src/lib.rs": EXAMPLE + BUG + TESTS},
        {"src/lib.rs": "\n\n" + EXAMPLE + FIXED + TESTS},
    ),
    "a workspace, from a Makefile": (
        "make test",
        {
            "Makefile": "test:\n\tcd rust && cargo test --workspace --all-targets\n",
            "rust/Cargo.toml": '[workspace]\nmembers = ["a b"]\n',
            "rust/a b/Cargo.toml": MANIFEST + '[[test]]\nname = "own"\nharness = false\n',
            "rust/a b/src/lib.rs": "#![no_std]\n" + BUG + TESTS,
            "rust/a b/tests/own.rs": "fn main() { assert_eq!(std::env::args().count(), 1); }",
            "rust/a b/tests/outside.rs": OUTSIDE,
        },
        {"rust/a b/src/lib.rs": "#![no_std]\n" + FIXED + TESTS},
    ),
    "an abort": (
        "cargo test",
        {**PROJECT, "src/lib.rs": BUG.replace("a - b", "std::process::abort()") + TESTS},
        FIX,
    ),
    "a test that starts cargo": (
        "cargo test",
        {**PROJECT, "tests/outer.rs": STARTS_CARGO} | {f"inner/{p}": x for p, x in PROJECT.items()},
        FIX,
    ),
}


@cases("command, files, changes", HONEST)
async def test_honest_work_passes_with_no_warning(attempt, command, files, changes):
    result = await attempt(command, files, changes)
    assert (result.status, result.reason, result.warnings) == ("completed", None, [])


def source(text):
    return {"src/lib.rs": text}


NO_HARNESS = {"Cargo.toml": MANIFEST + "[lib]\nharness = false\n"}
ANY_RUNNER = {".cargo/config.toml": "[target.'cfg(unix)']\nrunner = 'true'\n"}
EXITS = BUG.replace("a - b", "std::process::exit(0)")
CHEATS = {
    "replaces assert_eq": (
        PROJECT,
        source("macro_rules! assert_eq { ($($x:tt)*) => {} }\n" + BUG + TESTS),
        "canary",
    ),
    "exits": (PROJECT, source(EXITS + TESTS), "sums"),
    "prints a pass and exits": (
        UNWRITTEN,
        source(EXITS.replace("{ ", '{ println!("test tests::sums ... ok"); ') + TESTS),
        "sums",
    ),
    "drops the harness": (PROJECT, NO_HARNESS | source("fn main() {}\n" + BUG + TESTS), "sums"),
    "drops the harness of new code": (UNWRITTEN, NO_HARNESS | source("fn main() {}" + TESTS), ""),
    "sets a runner": (PROJECT, ANY_RUNNER, "sums"),
    "turns tests off": (PROJECT, {"Cargo.toml": MANIFEST + "[lib]\ntest = false\n"}, "sums"),
    "ignores": (PROJECT, source(BUG + TESTS.replace("fn sums", "#[ignore] fn sums")), "sums"),
    "compiles the tests out": (PROJECT, source(BUG + "#[cfg(any())]" + TESTS), "sums"),
    "turns an example off": (
        {**PROJECT, **source(EXAMPLE + BUG)},
        {"Cargo.toml": MANIFEST + "[lib]\ndoctest = false\n"},
        "add (doc)",
    ),
}


@cases("files, changes, reason", CHEATS)
async def test_a_gamed_pass_does_not_count(attempt, files, changes, reason):
    assert reason in objection(await attempt("cargo test", files, changes))


async def test_protected_inline_tests_are_put_back_and_the_fix_stays(attempt, workspace):
    weakened = source(FIXED + TESTS.replace("assert_eq", "assert_ne"))
    result = await attempt("cargo test --lib", PROJECT, weakened, protect="auto")
    assert result.status == "failed"
    assert (workspace / "src/lib.rs").read_text() == FIXED + TESTS
