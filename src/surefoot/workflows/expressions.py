"""The CEL conditions of prehooks, command rules, convergence and finalize rules."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from cel import Program

Value: TypeAlias = "bool | int | float | str | Sequence[Value] | Mapping[str, Value] | None"

# The library recurses on the native stack, which a long enough expression would overflow.
MAX_LENGTH = 2000


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ITEM_VARIABLES = _names("""
    task_id task_item_id cycle is_last_cycle task_status item_status qa_file_path context
    qa_failed fix_required active_ticket_count new_ticket_count qa_confidence qa_quality_score
    qa_exit_code fix_exit_code retest_exit_code metrics
    last_sandbox_denied sandbox_denied_count last_sandbox_denial_reason
""")
PREHOOK_VARIABLES = _ITEM_VARIABLES | _names("""
    step max_cycles build_errors test_failures fix_has_changes api_publishable
    build_exit_code test_exit_code self_test_exit_code
    self_referential_safe self_referential_safe_scenarios
""")
FINALIZE_VARIABLES = _ITEM_VARIABLES | _names("""
    qa_configured qa_observed qa_enabled qa_ran qa_skipped
    fix_configured fix_enabled fix_ran fix_skipped fix_success fix_confidence fix_quality_score
    retest_enabled retest_ran retest_success retest_new_ticket_count
    total_artifacts has_ticket_artifacts has_code_change_artifacts
""")
CONVERGENCE_VARIABLES = _names("""
    cycle max_cycles self_test_passed active_ticket_count tools_called tool_error_count
    num_tool_calls agent_reported_error run_cost_usd run_turns metrics
""")


class ExpressionError(BadInput):
    """An expression does not parse, or gives neither true nor false."""


def variables_in(expression: str) -> frozenset[str]:
    """The names that it needs a value for. Raises ExpressionError if it does not parse."""
    own = re.findall(r"\.\s*(?:all|exists|exists_one|filter|map)\s*\(\s*(\w+)", expression)
    return frozenset(filter(str.isidentifier, _compile(expression).variables())) - set(own)


def holds(
    expression: str, built_in: Mapping[str, Value], task_variables: Mapping[str, str] = {}
) -> bool:
    """Task variables take the type that their text spells, and lose to built-in names."""
    program = _compile(expression)
    bound = {name: _typed(text) for name, text in task_variables.items()} | dict(built_in)
    try:
        result = program.execute(bound)
    except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise ExpressionError(f"Cannot evaluate `{expression}`: {error}") from None
    if not isinstance(result, bool):
        raise ExpressionError(f"`{expression}` gives neither true nor false. Add a comparison.")
    return result


@lru_cache(maxsize=512)
def _compile(expression: str) -> "Program":
    import cel

    if len(expression) > MAX_LENGTH:
        raise ExpressionError(f"The expression is over the limit of {MAX_LENGTH} characters.")
    try:
        return cel.compile(expression)
    except ValueError as error:
        place = re.search(r"<input>:(\d+):(\d+)", str(error))
        near = f" at its line {place[1]}, column {place[2]}" if place else ""
        raise ExpressionError(f"`{expression.strip()}` is not valid CEL{near}.") from None


def _typed(text: str) -> Value:
    if re.fullmatch(r"[-+]?[0-9]{1,19}", text) and -(2**63) <= int(text) < 2**63:
        return int(text)
    if re.fullmatch(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", text):
        return float(text)
    if text in ("true", "false"):
        return text == "true"
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            items = json.loads(text)
            if all(isinstance(item, str) for item in items):
                return items
    return text
