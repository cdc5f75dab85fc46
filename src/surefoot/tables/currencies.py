"""Which currency each of a column's numbers is in."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from surefoot.tables import vocabulary
from surefoot.tables.caveats import AssumedCurrency, Caveat
from surefoot.tables.cells import Cells
from surefoot.text.numbers import named_currency, same_currency


def currency_column(columns: Sequence[Cells]) -> list[str] | None:
    """For each row, the currency that a column of its own names."""
    for column in columns:
        if column.kind == "words" and 0 < len(column.tally) <= 60:
            named = {label: _currency(label) for label in column.tally}
            known = sum(column.tally[label] for label in named if named[label])
            if known * 2 > column.tally.total() or vocabulary.CURRENCY.are_all_of(column.name):
                return [named.get(label) or label.upper() for label in column.labels]
    return None


def is_money(column: Cells, amounts: Sequence[Cells]) -> bool:
    """Whether a currency or a scale that is stated for the whole table applies to this column."""
    if column.step < 1 and not vocabulary.COUNT.are_in(column.name):
        return True
    if vocabulary.COUNT.are_in(column.name) and not vocabulary.MONEY.are_in(column.name):
        return False
    largest = [np.nanmax(np.abs(each.values), initial=0) for each in (column, *amounts)]
    return bool(largest[0] >= min(1000, max(largest) / 20)) or vocabulary.MONEY.are_in(column.name)


def currencies_of(
    column: Cells, by_row: Sequence[str] | None, stated: str, *, ledger: bool
) -> tuple[list[str], list[Caveat]]:
    """A cell's own sign comes first, then its row's currency, then what the heading states."""
    own = column.each([number.currency if number else "" for number in column.numbers])
    found = [*map(_more_precise, own, by_row)] if by_row else own
    numbered = np.flatnonzero(~np.isnan(column.values)).tolist()
    tally = Counter(found[at] for at in numbered)
    bare = tally.pop("", 0)
    meaning = {"": stated} | {sign: _spelled_out(sign, {*tally, stated}) for sign in tally}
    caveats: list[Caveat] = []
    if bare and not stated and len(named := {meaning[sign] for sign in tally}) == 1:
        # Accountants put the sign on a section's first row. In a ledger, a sign marks an exception.
        if tally.total() >= bare:
            meaning[""] = named.pop()
            caveats.append(AssumedCurrency(bare, column.name, meaning[""]))
        elif own[numbered[0]] and not ledger:
            meaning[""] = named.pop()
    return [meaning.get(sign, sign) for sign in found], caveats


def _currency(label: str) -> str:
    return named_currency(label.upper()) or named_currency(label) if len(label) <= 8 else ""


def _more_precise(own: str, row: str) -> str:
    return max(own, row, key=len) if same_currency(own, row) else own


def _spelled_out(sign: str, others: set[str]) -> str:
    """`$` is USD in a column that names no other dollar."""
    codes = [other for other in others if len(other) > len(sign) and same_currency(sign, other)]
    return codes[0] if codes == ["USD"] or (len(codes) == 1 and sign != "$") else sign
