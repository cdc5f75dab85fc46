"""What each column is for, and so whether adding it up means anything."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Literal

import numpy as np

from surefoot.tables import vocabulary
from surefoot.tables.cells import Cells, Floats
from surefoot.tables.total_rows import TotalRows
from surefoot.text.numbers import Unit, stated_scale

Role = Literal["amount", "rate", "group", "date", "id", "text"]

MAX_GROUPS = 40
MAX_GROUP_CHARS = 40
MAX_STATEMENT_ROWS = 150
MAX_RELATED_COLUMNS = 12
"""Relations between columns are looked for among so many, in as many rows as this:"""
MAX_RELATED_ROWS = 200

_PERIOD_NAME = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?!\d)|\b(?:FY ?\d\d|[QH][1-4])\b|[本上][期年]|期[初末]"
)


def role_alone(column: Cells) -> Role:
    """Going by the column itself."""
    if column.kind == "date":
        return "date"
    if column.kind == "words":
        return _role_of_words(column)
    if is_period(column):
        return "rate"
    if _is_numeric_id(column):
        return "id"
    values = column.values[~np.isnan(column.values)]
    fractions = len(values) > 2 and column.step < 1 and np.abs(values).max() <= 1
    return (
        "rate" if unit_of(column) or fractions or vocabulary.RATE.are_in(column.name) else "amount"
    )


def roles_of(columns: Sequence[Cells]) -> list[Role]:
    roles: list[Role] = [role_alone(column) for column in columns]
    figures = [at for at, c in enumerate(columns) if c.kind == "number" and roles[at] != "id"]
    related = {at: columns[at].values[:MAX_RELATED_ROWS] for at in figures[:MAX_RELATED_COLUMNS]}
    for one, other, product in _products(related):
        if "rate" not in (roles[one], roles[other]):
            roles[max(one, other, key=lambda at: _is_like_a_price(columns[at]))] = "rate"
        if "amount" in (roles[one], roles[other]) and not unit_of(columns[product]):
            roles[product] = "amount"
    for at in _balances(related):
        roles[at] = "rate"
    prices = [at for at in figures if vocabulary.PRICE.are_all_of(columns[at].name)]
    if len(prices) == 1 and "amount" not in roles and _lists_events(columns, roles):
        roles[prices[0]] = "amount"  # With no quantity, each row is one thing sold.
    # Nobody can say what the sum of a column with no name would be the sum of.
    named = zip(columns, roles, strict=True)
    return ["rate" if role == "amount" and not column.name else role for column, role in named]


def unit_of(column: Cells) -> Unit:
    units = Counter[Unit](number.unit for number in column.sampled_numbers)
    if units and (usual := units.most_common(1)[0][0]):
        return usual
    return (
        "percent"
        if units and re.search(r"(?<!\d)(?<!\d )[%％]|(?i:(?<![a-z])pct$)", column.name)
        else ""
    )


def is_period(column: Cells) -> bool:
    """Years, or numbers of months or weeks: things to group by."""
    numbers = column.sampled_numbers
    if not numbers or sum(map(str.isdigit, column.sample)) < len(numbers):
        return False
    if vocabulary.PERIOD.are_in(column.name):
        return True
    years = np.unique([number.value for number in numbers])
    dense = len(years) > 1 and np.median(np.diff(years)) == 1
    return bool(
        (dense or vocabulary.YEAR.are_in(column.name)) and 1900 <= years[0] <= years[-1] <= 2100
    )


def is_statement(columns: Sequence[Cells], roles: Sequence[Role], totals: TotalRows) -> bool:
    """Whether the rows are different measures, such as revenue, costs and margin."""
    figures = [column for column in columns if column.kind == "number"]
    names = next((column for column in columns if column.kind == "words"), None)
    if not names or not figures:
        return False
    if vocabulary.MEASURES.are_all_of(names.name) and not totals.confirmed:
        return True
    if has_keys(roles) or len(names) > MAX_STATEMENT_ROWS:
        return False
    if any(map(_mixes_units, figures)):
        return True
    if totals.confirmed:
        return False
    if names is columns[0] and _is_a_caption(names.name) and any(c.name for c in figures):
        return True
    if len(names.tally) < 0.7 * len(names):
        return False
    by_period = sum(bool(_PERIOD_NAME.search(column.name)) for column in figures) > 1
    measures = sum(map(vocabulary.MEASURE.are_in, names.tally))
    return _has_a_difference(figures) or measures >= (1 if by_period else max(2, len(names) / 4))


def has_keys(roles: Sequence[Role]) -> bool:
    """Whether the rows are events or things, as in a ledger or a register."""
    return "id" in roles or "date" in roles


def _lists_events(columns: Sequence[Cells], roles: Sequence[Role]) -> bool:
    """Unlike one price over time, it names things. Unlike a catalogue, it dates or repeats them."""
    ids = [column.name for column, role in zip(columns, roles, strict=True) if role == "id"]
    numbered = bool(ids) and ("text" not in roles or any(map(vocabulary.EVENT.are_in, ids)))
    return ("group" in roles or "text" in roles) and ("date" in roles or numbered)


def _mixes_units(column: Cells) -> bool:
    """Percentages among amounts. A stray one is a slip, and not a measure of its own."""
    with_unit = np.mean([bool(number.unit) for number in column.sampled_numbers] or [0])
    return bool(0.1 < with_unit < 0.9)


def _is_a_caption(name: str) -> bool:
    """Where a list has "Region" over its labels, a statement has nothing, a date or a scale."""
    # Under "Revenue (in thousands)" stand the parts of one measure.
    is_a_scale = stated_scale(name) and not vocabulary.MONEY.are_in(name)
    return not name or bool(re.search(r"\d|ended", name) or is_a_scale)


def _has_a_difference(figures: Sequence[Cells]) -> bool:
    """A row that is what is left of the two above it, in every column."""
    rows = np.column_stack([column.values for column in figures if not unit_of(column)] or [[]])
    if rows.shape[1] < 2 or len(rows) < 3:
        return False
    return bool((np.isclose(rows[:-2] - rows[1:-1], rows[2:]) & (rows[2:] != 0)).all(axis=1).any())


def _role_of_words(column: Cells) -> Role:
    kinds, filled, sample = len(column.tally), column.tally.total(), column.sample
    short = sum(map(len, sample)) <= MAX_GROUP_CHARS * len(sample)
    if 0 < kinds <= min(MAX_GROUPS, 0.75 * filled) and short:
        return "group"
    coded = sum(bool(re.fullmatch(r"[!-~]*\d\d[!-~]*", cell)) for cell in sample)
    return (
        "id"
        if sample and (coded > 0.9 * len(sample) or vocabulary.ID.are_in(column.name))
        else "text"
    )


def _is_numeric_id(column: Cells) -> bool:
    values = column.values[~np.isnan(column.values)]
    if (
        not len(values)
        or (values % 1).any()
        or any(n.currency or n.unit for n in column.sampled_numbers)
    ):
        return False
    digits = [cell for cell in column.sample if cell.isdigit()]
    if vocabulary.ID.are_in(column.name) or any(
        cell[0] == "0" and len(cell) > 1 for cell in digits
    ):
        return True
    if len(distinct := np.unique(values)) < 3:
        return False
    widths = {len(cell) for cell in digits}
    if len(widths) == 1 and min(widths) >= 10 and (values % 1000).any():
        return True
    steps = np.diff(values)
    if len(values) < 8:  # A few quantities may well be 1, 2, 3.
        return bool((steps == 1).all() and (values[0] > 99 or len(values) > 4))
    if np.mean(np.diff(distinct) == 1) < 0.8:
        return False
    # Quantities leave no gaps either, but they repeat, in no order, and start near nothing.
    in_order = np.isin(steps, (0, 1)).mean() >= 0.8 and len(distinct) > len(values) / 10
    far_from_nothing = distinct[0] >= max(1000, distinct[-1] / 1.5)
    all_differ = len(distinct) > 0.8 * len(values) and (len(values) > 20 or distinct[0] <= 1)
    return bool(in_order or far_from_nothing or all_differ)


def _is_like_a_price(column: Cells) -> tuple[bool, ...]:
    money = any(number.currency for number in column.sampled_numbers)
    return not vocabulary.COUNT.are_in(column.name), money, column.step < 1


def _products(columns: dict[int, Floats]) -> Iterator[tuple[int, int, int]]:
    """Such as quantity, price and amount. The later of the factors comes first."""
    for other, one in combinations(columns, 2):
        product = columns[one] * columns[other]
        if (columns[one] != 1).any() and (columns[other] != 1).any():
            for at in columns.keys() - {one, other}:
                if _mostly_equal(product, columns[at], 2e-3):
                    yield one, other, at


def _balances(columns: dict[int, Floats]) -> Iterator[int]:
    """Columns that change from row to row by another, or by one less another."""
    moves = {at: np.nan_to_num(values) for at, values in columns.items()}
    for at, values in columns.items():
        others = [move for other, move in moves.items() if other != at]
        changes = [
            *others,
            *(-move for move in others),
            *(a - b for a, b in permutations(others, 2)),
        ]
        change = np.diff(values)
        # The newest row may come last or first.
        if any(_mostly_equal(c[1:], change) or _mostly_equal(c[:-1], -change) for c in changes):
            yield at


def _mostly_equal(one: Floats, other: Floats, share: float = 1e-6) -> bool:
    known = ~np.isnan(one + other) & (other != 0)
    equal = np.abs(one - other)[known] <= share * np.abs(other[known])
    return len(equal) >= 3 and bool(equal.mean() >= 0.8)
