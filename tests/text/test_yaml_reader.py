import pytest

from surefoot.text.yaml_reader import YamlError, read

TEXT = "# 审查\nprompt: |\n  请审查这个仓库的代码，并写出一份完整的测试报告。\nnext: 1\n"


def data(text):
    return read(text.encode())[0].data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_endings_make_no_difference(encoding, newline):
    [document] = read(TEXT.replace("\n", newline).encode(encoding))
    assert document.data == {
        "prompt": "请审查这个仓库的代码，并写出一份完整的测试报告。\n",
        "next": 1,
    }
    assert document.line(("next",)) == 4


def test_scalars_follow_yaml_1_2():
    texts = ["on", "no", "yes", "1:30", "2026-01-02", "007", "1_000"]
    assert data(f"[{', '.join(texts)}]") == texts
    assert data("[True, ~, 0x10, 1e3, '1', !!str 2]") == [True, None, 16, 1000.0, "1", "2"]


def test_empty_documents_are_skipped_and_lines_count_from_the_top_of_the_file():
    first, second = read(b"---\n# nothing\n---\na: 1\n---\nb:\n  - x\n  - c: 2\n---\n")
    assert (first.line(("a",)), second.line(("b", 1, "c"))) == (4, 8)
    assert second.line(("b", 0, "missing")) == 7


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}"
    assert data(text)["c"] == {"x": 3, "y": 1, "z": 2}


def aliases(first, each, levels):
    later = (f"a{n + 1}: &a{n + 1} {each.replace('*', f'*a{n}')}" for n in range(levels))
    return "\n".join([f"a0: &a0 {first}", *later]).encode()


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        (b"a: 1\nb: 2\na: 3", "duplicate_key", 3),
        (b"a:\n\tb: 1", "parse_error", 2),
        (b"a: 1\nb: &b [*b]", "parse_error", 2),
        (b"a: !!python/name:os.getcwd", "parse_error", 1),
        (b"a: {{goal}}", "parse_error", 1),
        (b"<<: 3", "parse_error", 1),
        (b"\x89PNG\r\n\x1a\n\0\0", "parse_error", 1),
        (b"a: " + b"[ " * 5000, "limit_exceeded", 1),
        (b"#" * (2**20 + 1), "limit_exceeded", 1),
        (aliases("x", "[*, *, *, *, *, *, *, *, *, *]", 9), "limit_exceeded", 6),
        (aliases("x" * 9000, "[*, *, *, *, *, *, *, *, *, *]", 3), "limit_exceeded", 4),
        (aliases("x", "[*]", 70), "limit_exceeded", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_is_refused_at_its_line(content, code, line):
    with pytest.raises(YamlError) as refused:
        read(content)
    assert (refused.value.code, refused.value.line) == (code, line)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("a:\xa01\nb: 2", 1, "no-break space"),
        ("a: 1\nb:\xa02\n\nc: 3", 2, "no-break space"),
        ("a:\xa01\nb:\xa02", 1, "no-break space"),
        ("a:\n\xa0\xa0b: 1", 2, "no-break space"),
        ("a:\n\u3000b: 1", 2, "full-width space"),
        ("a: 1\nb：审查", 2, "full-width colon"),
        ("\n```yaml\na: 1\n```", 2, "Markdown fence"),
        ("a: |\n  Note：x\n  y\n  z\nb: c: d", 5, "mapping values are not allowed"),
    ],
)
def test_a_slip_that_is_hard_to_see_is_named(text, line, said):
    with pytest.raises(YamlError) as refused:
        data(text)
    assert refused.value.line == line and said in refused.value.message


def test_the_same_characters_are_text_within_a_value():
    assert data("a: |\n  Note：\xa0x\n  ```\nb: 1\xa0kg") == {
        "a": "Note：\xa0x\n```\n",
        "b": "1\xa0kg",
    }
