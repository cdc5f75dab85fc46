import subprocess
import sys

import pytest

from surefoot.workflows.expressions import MAX_LENGTH, ExpressionError, holds, variables_in


@pytest.mark.parametrize(("confidence", "expected"), [(None, False), (0.4, False), (0.9, True)])
def test_a_nullable_number_can_be_guarded(confidence, expected):
    expression = "qa_confidence != null && qa_confidence > 0.5"
    assert holds(expression, {"qa_confidence": confidence}) is expected


def test_whole_and_fractional_numbers_compare():
    assert holds("cycle > 0.5 && cycle == 1.0 && cost < 1", {"cycle": 1, "cost": 0.25})


def test_paths_lists_and_maps_have_their_usual_operations():
    values = {"path": "docs/qa/a.md", "tools": ("Edit",), "context": {"cycle": 2}}
    assert holds('path.endsWith(".md") && "Edit" in tools && context.cycle == 2', values)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("-3", "x + 1 == -2"),
        ("2.5", "x * 2.0 == 5.0"),
        ("9" * 30, "x > 1.0e29"),
        ("true", "x"),
        ("True", "x == 'True'"),
        ('["a", "b"]', "'b' in x && size(x) == 2"),
        ("[1]", "x == '[1]'"),
        ("[oops", "x == '[oops'"),
        ("1_000", "x == '1_000'"),
        ("", "x == ''"),
    ],
)
def test_a_task_variable_takes_the_type_that_it_spells(text, expression):
    assert holds(expression, {}, {"x": text})


def test_a_built_in_name_wins_over_a_task_variable():
    assert holds("cycle == 2", {"cycle": 2}, {"cycle": "9", "not-an-identifier": "x"})


@pytest.mark.parametrize(
    "expression",
    ["missing > 1", "none > 1", "1 / 0 == 1", "[1][3] == 1", "{'a': 1}.b", "len('a') > 0", "1 + 1"],
)
def test_an_expression_that_is_neither_true_nor_false_is_an_error(expression):
    with pytest.raises(ExpressionError):
        holds(expression, {"none": None})


@pytest.mark.parametrize("expression", ["", "a ==", "a = 1", "(" * 900, "1+" * MAX_LENGTH + "1"])
def test_bad_syntax_is_found_without_any_values(expression):
    with pytest.raises(ExpressionError):
        variables_in(expression)


def test_a_comprehension_needs_no_value_for_its_own_variable():
    assert variables_in("tools.exists(t, t == name) && context.cycle > 1") == {
        "tools",
        "name",
        "context",
    }


def test_the_library_is_not_imported_until_it_is_needed():
    script = "import sys, surefoot.workflows.expressions; print('cel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
