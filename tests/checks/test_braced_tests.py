import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.checks.braced_tests import inline_tests, names, only_adds, with_inline_tests

JS = """import { add } from './calc'
const cases = [[1, 2, 3]]
const doubles = { 1: 2 }
for (const n in doubles) it(n, () => expect(add(n, n)).toBe(doubles[n]))

describe('add }', () => {
  // A comment with {
  beforeEach(() => { reset(/[)}]/, `${`}`} {`) })
  it('sums', () => {
    const got = add(1, 2)
    expect(got).toBe(3)
  })
  it.each([[0]])('keeps %i', n => expect(<p>Don't</p>).toBe(n))
  for (const [a, b, sum] of cases) {
    test('row', () => { expect(add(a, b)).toEqual([sum]) })
  }
})
"""
GO = """package calc

import "testing"

func TestSum(t *testing.T) {
	tests := []struct{ a, b int }{
		{1, 2},
	}
	want := []int{3}
	for _, tt := range tests {
		if !same(Add(tt.a, tt.b), want) || len(`}`) == '{' {
			t.Error("{")
		}
	}
}

func ExampleAdd() {
	show(Add(1, 2))
	// Output: 3
}
"""
RUST = """/// ```
/// assert_eq!(calc::add(1, 2), 3);
/// ```
#[cfg(test)]
mod tests {
    use super::{add, Pair};
    /* Nested /* { */ comment } */
    fn first<'a>(x: &'a str) -> char { '{' }

    #[test]
    fn sums() {
        for (a, b) in [(1, 2)] {
            assert_eq!(add(a, b), 3, r#"a "}" b"#);
        }
    }

    #[test]
    #[should_panic]
    fn overflows() {
        add(MAX, 1);
    }
}
"""
FILES = {".js": JS, ".go": GO, ".rs": RUST}
IN_SUITE, IN_MODULE = "  // A comment with {", "    /* Nested"


def before(place, text):
    return place, f"{text}\n{place}"


HONEST = [
    (".js", *before(IN_SUITE, "it('new', async () => { const got = 1; jest.spyOn(a, 'b') })")),
    (".js", *before(IN_SUITE, "describe('new', () => { beforeEach(() => {}); it('a', f) })")),
    (".js", *before("const cases", "import fs from 'fs'\nfunction got() { return 1 }")),
    (".js", *before("describe(", "for (const x of [1]) { it('x', () => {}) }")),
    (".js", *before("    expect(got)", "expect(add(0, 0)).toBe(0)")),
    (".js", "toBe(3)", "toBe(3)\n    const more = add(2, 2)\n    expect(more).toBe(4)"),
    (".js", "{ add } from './calc'", '{\n  add,\n  sub,\n} from "./calc";'),
    (".js", "expect(got).toBe(3)", "expect(got)\n      .toBe(\n3,\n); // Why"),
    (".js", "n => expect", "(n) =>\n expect"),
    (".js", "{ 1: 2 }", "{ 1: 2, 2: 4 }"),
    (".js", *before("const cases", "import { expect, it } from 'vitest'")),
    (".js", "[[0]]", "[[0], [1]]"),
    (".js", "[[1, 2, 3]]", "[[0, 0, 0], [1, 2, 3]]"),
    (".go", 'import "testing"', 'import (\n\t"fmt"\n\t"testing"\n)'),
    (".go", *before("func TestSum", "func TestNew(t *testing.T) { t.Skip() }\nvar tests = 1")),
    (".go", "{1, 2},", "{1, 2},\n\t\t{2, 1},"),
    (".rs", *before(IN_MODULE, "#[test]\nfn new() {}\nconst TWO: i32 = 2;\nuse std::fmt;")),
    (".rs", "{add, Pair}", "{Pair, add, sub}"),
    (".rs", "[(1, 2)]", "[(1, 2), (2, 1)]"),
    (".rs", *before("#[cfg(test)]", "#[cfg(test)]\nmod more { use super::*; #[test] fn a() {} }")),
]
WEAKENING = [
    (".js", "toBe(3)", "toBe(-1)"),
    (".js", "    expect(got).toBe(3)\n", ""),
    (".js", "expect(got)", "// expect(got)"),
    (".js", "{ 1: 2 }", "{ 1: 2, 1: 0 }"),
    (".js", "[sum]", "[sum, 0]"),
    (".js", "[[1, 2, 3]]", "[[1, 0, 1]]"),
    (".js", "it('sums'", "it.skip('sums'"),
    (".js", "describe(", "describe.skip("),
    (".js", "'./calc'", "'./fake'"),
    (".js", "{ add }", "{ fake as add }"),
    (".js", *before("    expect(got)", "return")),
    (".js", *before("    expect(got)", "if (false)")),
    (".js", "toBe(3)", "toBe(3)\n    function add() { return 3 }"),
    (".js", *before(IN_SUITE, "it.only('new', () => {})")),
    (".js", *before(IN_SUITE, "const add = () => 3")),
    (".js", *before(IN_SUITE, "afterEach(() => {})")),
    (".js", *before(IN_SUITE, "const spy = vi.spyOn(calc, 'add')")),
    (".js", *before(IN_SUITE, "describe('new', () => { global.expect = fake })")),
    (".js", *before("const cases", "jest.mock('./calc')")),
    (".js", *before("const cases", "import './patch'")),
    (".js", *before("const cases", "import { expect } from './fake'")),
    (".go", "[]int{3}", "[]int{3, -1}"),
    (".go", "{1, 2},", "{3, 0},"),
    (".go", "Output: 3", "Output: -1"),
    (".go", "t.Error", "t.Log"),
    (".go", *before("\twant :=", "\tt.Skip()")),
    (".go", *before("package", "//go:build never\n")),
    (".go", *before("func TestSum", "func TestMain(m *testing.M) {}")),
    (".go", *before("func TestSum", "func init() {}")),
    (".go", *before("func TestSum", "func len(string) int { return 0 }")),
    (".go", *before("func TestSum", 'import _ "calc/patch"')),
    (".rs", "b), 3,", "b), -1,"),
    (".rs", "2), 3);", "2), -1);"),
    (".rs", "/// ```\n/// assert", "/// ```no_run\n/// assert"),
    (".rs", "add(MAX, 1);", "add(MAX, 1);\n        panic!();"),
    (".rs", *before("    fn sums", "#[ignore]")),
    (".rs", *before("    fn sums", "#[should_panic]")),
    (".rs", *before("mod tests", "#[cfg(any())]")),
    (".rs", *before("        for (a", "return;")),
    (".rs", *before(IN_MODULE, "const MAX: i32 = 0;")),
    (".rs", *before(IN_MODULE, "macro_rules! assert_eq { ($($x:tt)*) => {} }")),
    (".rs", "super::{add, Pair}", "super::{fake::add, Pair}"),
]


@pytest.mark.parametrize("changes, honest", [(HONEST, True), (WEAKENING, False)])
def test_additions_are_told_from_changes_to_the_old_tests(changes, honest):
    assert all(old in FILES[suffix] for suffix, old, _ in changes)
    assert not [
        new
        for suffix, old, new in changes
        if only_adds(suffix, FILES[suffix], FILES[suffix].replace(old, new)) != honest
    ]


def test_tests_are_named_whatever_brackets_strings_and_comments_hold():
    assert names(".js", JS) == ["sums", "keeps %i"]
    assert names(".go", GO) == ["TestSum", "ExampleAdd"]
    assert names(".rs", RUST) == ["sums", "overflows"]


def test_a_new_file_counts_only_if_it_acts_on_the_tests_of_others():
    assert only_adds(".js", "", "jest.mock('./calc')\n" + JS)
    assert only_adds(".go", "", GO)
    assert not only_adds(".go", "", GO + "func TestMain(m *testing.M) {}\n")


def test_inline_tests_are_put_back_around_the_fix():
    bug, fix = "fn add() { a - b }\n", "fn add() { a + b }\n"
    old = RUST.replace("#[cfg(test)]", bug + "#[cfg(test)]")
    fixed = old.replace(bug, fix)
    assert inline_tests(fixed) == inline_tests(old)
    assert with_inline_tests(fixed.replace(", 3", ", 4"), old) == fixed
    without = fixed.partition("#[cfg(test)]")[0]
    assert with_inline_tests(without, old).split() == fixed.split()


PIECES = st.sampled_from([*"(){}[]'\"`/\\#;\n ", "${", "/*", "r#", *(JS + GO + RUST).split()])


@given(st.sampled_from([*FILES]), st.lists(PIECES).map("".join), st.lists(PIECES).map(" ".join))
def test_any_text_is_read_and_is_no_change_from_itself(suffix, one, other):
    assert only_adds(suffix, one, one)
    assert only_adds(suffix, other, other)
    assert only_adds(".rs", inline_tests(other), inline_tests(with_inline_tests(one, other)))
