"""Tests in JavaScript, TypeScript, Go and Rust source."""

SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".go", ".rs")


def names(suffix: str, text: str) -> list[str]:
    """Of the tests that it declares."""
    return []


def only_adds(suffix: str, old: str, new: str) -> bool:
    """Whether the old tests still mean what they did. `old` is empty for a new file."""
    return old == new or not old


def inline_tests(rust: str) -> str:
    """The part of a source file that is test code."""
    return ""


def with_inline_tests(rust: str, of: str) -> str:
    """The first file's own code, with the second's tests."""
    return of
