"""Follows the tables' rows through a query: its CTEs, joins, filters, groups and unions."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from surefoot.tables.lineage import expressions as x
from surefoot.tables.lineage.expressions import Node
from surefoot.tables.lineage.values import (
    BY_RANK,
    MADE_UP,
    UNKNOWN,
    Value,
    as_result,
    either,
    joined,
)
from surefoot.tables.schema import SqlColumn, SqlTable

_MADE_UP_NAME = re.compile(r"^\d|[(':]")
_REPEATS = "a join or a union repeats the rows that it counts"


class Untraceable(Exception):
    pass


class Field(NamedTuple):
    source: str
    """The table or the alias that qualifies it."""
    name: str
    value: Value
    hidden: bool = False
    """From `*`, as the right-hand column of USING is."""


@dataclass(frozen=True)
class Rows:
    fields: list[Field]
    tables: tuple[str, ...] = ()
    keys: tuple[frozenset[int], ...] = ()
    """Sets of fields that tell the rows apart. The empty set is that of a single row."""
    repeated: bool = False
    words: tuple[str, ...] = ()
    """What their filters are about."""


def trace(tree: Node, tables: Sequence[SqlTable], width: int) -> tuple[list[Value], set[str]]:
    """The value of each of the result's columns, and the names of the tables that were read."""
    read: set[str] = set()
    try:
        read = {_folded(n["table_name"]) for n in x.walk(tree) if n.get("type") == "BASE_TABLE"}
        for node in x.walk(tree):
            if "function_name" in node and x.name_of(node) not in x.FUNCTIONS:
                raise Untraceable(f"the query uses {x.name_of(node)}()")
            if node.get("sample") or node.get("at_clause"):
                raise Untraceable("the query takes a sample")
        rows = _query(tree, {t.name: _table(t) for t in tables if t.name in read}, None)
        if len(rows.fields) != width:
            raise Untraceable(UNKNOWN.flaw)
    except Untraceable as reason:
        return [replace(UNKNOWN, flaw=str(reason))] * width, read
    except (RecursionError, LookupError, ValueError):  # a form of tree that we do not know
        return [UNKNOWN] * width, read
    rows = _unlabelled(rows, [field.value for field in rows.fields if not field.value.flaw])
    titles = (t.table.grid.place.removeprefix("sheet ") for t in tables if t.name in read)
    places = [title for title in titles if title]
    return [as_result(field.value).about(*places) for field in rows.fields], read


@dataclass
class _Scope:
    rows: Rows
    named: Mapping[str, Rows]
    outer: "_Scope | None"
    aliases: dict[str, Value]

    def find(self, names: Sequence[str]) -> list[int]:
        *source, name = map(_folded, names)
        fields = enumerate(self.rows.fields)
        return [at for at, f in fields if f.name == name and source in ([], [f.source])]

    def column(self, names: Sequence[str]) -> Value:
        if found := self.find(names):
            return either([self.rows.fields[at].value for at in found])
        if len(names) == 1 and _folded(names[0]) in self.aliases:
            return self.aliases[_folded(names[0])]
        # A name before the point may also be that of a struct, which is not followed.
        if not self.outer or self.find(names[:1]) or _folded(names[0]) in self.aliases:
            raise Untraceable(f"the query uses {'.'.join(names)}, which is no table's column")
        return replace(self.outer.column(names), repeated=True)

    def subquery(self, node: Node) -> Value:
        return replace(_query(node, self.named, self).fields[0].value, repeated=True)

    def row_count(self) -> Value:
        rows = self.rows
        flaw = MADE_UP if not rows.tables else _REPEATS if rows.repeated else ""
        return Value("count", ("count", "rows", *rows.words), flaw, repeated=flaw == _REPEATS)


def _table(table: SqlTable) -> Rows:
    whole = ["including duplicate and cancelled rows"] * table.whole
    fields = [Field("", column.name, _column(column).about(*whole)) for column in table.columns]
    cells = ([*filter(None, column.cells(table.rows))] for column in table.columns)
    keys = [frozenset([at]) for at, each in enumerate(cells) if len(set(each)) == len(each)]
    return Rows(fields, (table.table.name,), tuple(keys), words=tuple(whole))


def _column(sql: SqlColumn) -> Value:
    column, words = sql.column, joined([sql.column.name, sql.currency])
    if sql.type == "VARCHAR":
        return Value("label", words, labels=frozenset(map(str.lower, set(column.labels))))
    if sql.type == "DATE" or column.is_period:
        return Value("date", words)
    if column.unit == "percent":
        return Value("ratio", words, power=2)
    if column.role == "rate" and np.nanmax(np.abs(column.values), initial=0) <= 1:
        return Value("ratio", words)
    scale = round(math.log10(column.scale or 1))
    return Value("quantity", words, currency=sql.currency, scale=scale)


def _query(node: Node, named: Mapping[str, Rows], outer: _Scope | None) -> Rows:
    ctes = {_folded(entry["key"]): entry["value"] for entry in node["cte_map"]["map"]}
    named = dict(named)
    for at, (name, cte) in enumerate(ctes.items()):
        earlier = {key: rows for key, rows in named.items() if key not in [*ctes][at + 1 :]}
        named[name] = _renamed(_query(cte["query_node"], earlier, outer), cte["aliases"])
    match node["type"]:
        case "SELECT_NODE":
            rows = _select(node, named, outer)
        case "SET_OPERATION_NODE" if node["setop_type"] == "UNION":
            rows = _union([_query(child, named, outer) for child in node["children"]])
        case _:
            raise Untraceable("the query makes rows of its own")
    if any(modifier["type"].startswith("LIMIT") for modifier in node["modifiers"]):
        rows = _about(rows, [BY_RANK])
    return rows


def _select(node: Node, named: Mapping[str, Rows], outer: _Scope | None) -> Rows:
    conditions = x.conjuncts(node["where_clause"])
    scope = _Scope(_from(node["from_table"], named, outer, conditions), named, outer, {})
    if condition := node["where_clause"]:
        scope.aliases = dict.fromkeys((_folded(i["alias"]) for i in node["select_list"]), UNKNOWN)
        scope.rows, scope.aliases = _filtered(scope.rows, condition, scope), {}
    selected = [each for item in node["select_list"] for each in _selected(item, scope)]
    fields = [field for field, _ in selected]
    rows = replace(
        scope.rows, fields=fields, keys=_kept_keys(scope.rows, [at for _, at in selected])
    )

    if _aggregates(node["select_list"]) or node["group_expressions"] or node["having"]:
        groups = _groups(node, fields)
        by = x.values_in(node["group_expressions"], scope) + [
            fields[at].value for at in groups or ()
        ]
        rows = _about(rows, joined(["by"] * bool(by), *(value.words for value in by)))
        subtotals = len(node["group_sets"]) > 1
        keys = () if groups is None or subtotals else (frozenset(groups),)
        rows = _repeating(replace(rows, keys=keys, repeated=False), subtotals)
    for condition in filter(None, (node["having"], node["qualify"])):
        rows = _filtered(rows, condition, scope)
    if any(modifier["type"] == "DISTINCT_MODIFIER" for modifier in node["modifiers"]):
        rows = replace(_about(rows, ["distinct"]), keys=(frozenset(range(len(fields))),))
    return rows


def _selected(item: Node, scope: _Scope) -> Iterator[tuple[Field, int | None]]:
    """The fields of one item of a select list, each with the one that it merely passes on."""
    if item["class"] != "STAR":
        names = item.get("column_names", [""])
        value, found = x.value_of(item, scope), scope.find(names)
        if item["alias"]:
            scope.aliases[_folded(item["alias"])] = value
        yield Field("", _folded(item["alias"] or names[-1]), value), found[0] if found else None
        return
    if any(
        item.get(key)
        for key in ("columns", "expr", "replace_list", "rename_list", "qualified_exclude_list")
    ):
        raise Untraceable(UNKNOWN.flaw)
    source, excluded = _folded(item["relation_name"]), {*map(_folded, item["exclude_list"])}
    for at, field in enumerate(scope.rows.fields):
        if field.name not in excluded and (field.source == source if source else not field.hidden):
            yield Field("", field.name, field.value), at


def _from(node: Node, named: Mapping[str, Rows], outer: _Scope | None, where: list[Node]) -> Rows:
    match node["type"]:
        case "EMPTY":
            return Rows([], keys=(frozenset(),))
        case "BASE_TABLE" if len(node["qualified_name"]["path"]) == 1:
            rows = named[_folded(node["table_name"])]
        case "SUBQUERY":
            rows = _query(node["subquery"]["node"], named, outer)
        case "JOIN" if node["ref_type"] in ("REGULAR", "CROSS") and not node["alias"]:
            left = _from(node["left"], named, outer, where)
            # A subquery on the right may use the columns on the left.
            right = _from(node["right"], named, _Scope(left, named, outer, {}), where)
            return _join(node, left, right, _Scope(left, named, outer, {}), where)
        case _:
            raise Untraceable("the query makes rows of its own")
    rows = _renamed(rows, node["column_name_alias"])
    source = _folded(node["alias"] or node.get("table_name", ""))
    return replace(rows, fields=[field._replace(source=source) for field in rows.fields])


def _join(node: Node, left: Rows, right: Rows, scope: _Scope, where: list[Node]) -> Rows:
    """One side's rows repeat unless the join pins down a single row of the other."""
    if node["join_type"] not in ("INNER", "LEFT", "RIGHT", "FULL", "OUTER"):
        raise Untraceable(UNKNOWN.flaw)
    scope.rows, split = Rows(left.fields + right.fields), len(left.fields)
    using = {*map(_folded, node["using_columns"])}
    matched = {at for at, field in enumerate(scope.rows.fields) if field.name in using}
    filters = []
    for part in (*x.conjuncts(node["condition"]), *where):
        sides = [part.get(side, {}).get("column_names", [""]) for side in ("left", "right")]
        ends = sorted(at for side in sides for at in scope.find(side)[:1])
        if part["type"] == "COMPARE_EQUAL" and len(ends) == 2 and ends[0] < split <= ends[1]:
            matched.update(ends)
        elif part not in where:
            filters.append(part)
    left_once = any({at + split for at in key} <= matched for key in right.keys)
    right_once = any(key <= matched for key in left.keys)
    left, right = _repeating(left, not left_once), _repeating(right, not right_once)
    fields = left.fields + [f._replace(hidden=f.hidden or f.name in using) for f in right.fields]
    for at, field in enumerate(left.fields):
        if field.name in using:  # In an outer join, it may come from either side.
            fields[at] = field._replace(value=scope.column([field.name]))
    repeated = all(side.repeated or not side.tables for side in (left, right))
    keys = left.keys if left_once else ()
    rows = Rows(fields, left.tables + right.tables, keys, repeated)
    if node["join_type"] == "INNER" and matched:  # Each side then filters the other.
        rows = _about(rows, joined(left.words, right.words))
    for part in filters:
        rows = _filtered(rows, part, scope)
    return rows


def _union(parts: list[Rows]) -> Rows:
    """Its rows are told apart only by their labels, so the figures must be about the same."""
    fields = []
    for column in zip(*(part.fields for part in parts), strict=True):
        values = [field.value for field in column]
        value = either(values)
        if len({each.words for each in values if each.is_figure}) > 1:
            value = value.flawed("its rows come from selects that ask for different things")
        fields.append(column[0]._replace(value=value))
    tables = [table for part in parts for table in part.tables]
    overlap = len(set(tables)) < len(tables) or any(p.repeated or not p.tables for p in parts)
    words = joined(*(part.words for part in parts))
    return _repeating(Rows(fields, tuple(tables), words=words), overlap)


def _filtered(rows: Rows, condition: Node, scope: _Scope) -> Rows:
    subqueries = (n for n in x.walk(condition, subqueries=False) if n.get("class") == "SUBQUERY")
    inner = [_query(node["subquery"]["node"], scope.named, scope) for node in subqueries]
    ranked = [BY_RANK] * any(BY_RANK in each.words for each in inner)
    rows = _unlabelled(rows, x.values_in(condition, scope))
    return _about(rows, [*x.condition_words(condition, scope), *ranked])


def _aggregates(tree: object) -> bool:
    calls = (node for node in x.walk(tree, subqueries=False) if node.get("class") == "FUNCTION")
    return any(x.name_of(node) in x.AGGREGATES for node in calls)


def _groups(node: Node, fields: Sequence[Field]) -> list[int] | None:
    """The fields that it groups by, or None if it also groups by something that it hides."""
    items = node["select_list"]
    if len(items) != len(fields):
        return None
    if node["aggregate_handling"] == "FORCE_AGGREGATES":  # GROUP BY ALL
        return [at for at, item in enumerate(items) if not _aggregates(item)]
    groups = []
    for group in node["group_expressions"]:
        number, names = group.get("literal", {}).get("text"), group.get("column_names", [None])
        found = (
            at
            for at, item in enumerate(items)
            if number == str(at + 1) or names == [item["alias"]] or x.same(item, group)
        )
        groups.append(next(found, None))
    return None if None in groups else groups


def _kept_keys(rows: Rows, passed: list[int | None]) -> tuple[frozenset[int], ...]:
    return tuple(frozenset(map(passed.index, key)) for key in rows.keys if key <= {*passed})


def _renamed(rows: Rows, aliases: Sequence[str]) -> Rows:
    """DuckDB numbers names that repeat, and makes up others. Neither kind is followed."""
    names = [*map(_folded, aliases), *(field.name for field in rows.fields[len(aliases) :])]
    twice = tuple(name for name, uses in Counter(names).items() if name and uses > 1)
    fields = [
        Field("", name, UNKNOWN if name.startswith(twice) or _MADE_UP_NAME.search(name) else value)
        for name, (_, _, value, _) in zip(names, rows.fields, strict=True)
    ]
    return replace(rows, fields=fields)


def _about(rows: Rows, words: Sequence[str]) -> Rows:
    fields = [field._replace(value=field.value.about(*words)) for field in rows.fields]
    return replace(rows, fields=fields, words=joined(rows.words, words))


def _unlabelled(rows: Rows, columns: Sequence[Value]) -> Rows:
    fields = [field._replace(value=field.value.without_labels(columns)) for field in rows.fields]
    words = Value("count", rows.words).without_labels(columns).words
    return replace(rows, fields=fields, words=words)


def _repeating(rows: Rows, repeats: bool) -> Rows:
    if not repeats:
        return rows
    fields = [field._replace(value=replace(field.value, repeated=True)) for field in rows.fields]
    return replace(rows, fields=fields, repeated=True)


def _folded(name: str) -> str:
    """DuckDB ignores the case of ASCII letters alone."""
    return name.encode().lower().decode()
